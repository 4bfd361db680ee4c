package dev.unstack.translator.classfile;

import org.objectweb.asm.Opcodes;

/** The grammar of names (JVMS 4.2) and descriptors (4.3). Before version 49 a name is a Java identifier. */
final class NameRules {

    private static final int ILLEGAL = -1;

    private final ClassInput in;
    private final int version;

    NameRules(ClassInput in, int version) {
        this.in = in;
        this.version = version;
    }

    void checkClassName(String name) {
        boolean legal =
                name.startsWith("[") ? endOfType(name, 0) == name.length() : isName(name, 0, name.length(), true);
        if (!legal) {
            throw in.fault("Illegal class name \"" + name + "\"");
        }
    }

    void checkField(String name, String descriptor) {
        checkFieldName(name);
        if (endOfType(descriptor, 0) != descriptor.length()) {
            throw illegalDescriptor("Field", name, descriptor);
        }
    }

    void checkFieldName(String name) {
        if (!isName(name, 0, name.length(), false)) {
            throw illegalName("field", name);
        }
    }

    /** Gives the number of slots that the parameters fill. */
    int checkMethod(String name, String descriptor) {
        boolean isInitialiser = name.equals(MethodInfo.CLASS_INITIALISER);
        boolean isSpecial = isInitialiser || name.equals(MethodInfo.CONSTRUCTOR);
        if (!isSpecial
                && (!isName(name, 0, name.length(), false) || name.indexOf('<') >= 0 || name.indexOf('>') >= 0)) {
            throw illegalName("method", name);
        }
        if ((isSpecial && !descriptor.endsWith(")V"))
                || (isInitialiser && version >= Opcodes.V1_7 && !descriptor.equals("()V"))) {
            throw illegalDescriptor("Method", name, descriptor);
        }
        return checkMethodDescriptor(name, descriptor);
    }

    int checkMethodDescriptor(String name, String descriptor) {
        int slots = 0;
        int offset = descriptor.startsWith("(") ? 1 : ILLEGAL;
        while (offset != ILLEGAL && offset < descriptor.length() && descriptor.charAt(offset) != ')') {
            char first = descriptor.charAt(offset);
            slots += first == 'J' || first == 'D' ? 2 : 1;
            offset = endOfType(descriptor, offset);
        }
        if (offset != ILLEGAL) {
            offset = descriptor.startsWith(")V", offset) ? offset + 2 : endOfType(descriptor, offset + 1);
        }
        if (offset != descriptor.length()) {
            throw illegalDescriptor("Method", name, descriptor);
        }
        return slots;
    }

    /** The offset past the field type that starts here. */
    private int endOfType(String text, int start) {
        int offset = start;
        while (offset < text.length() && text.charAt(offset) == '[') {
            offset++;
        }
        if (offset >= text.length() || offset - start > Descriptors.MAX_DIMENSIONS) {
            return ILLEGAL;
        }
        return switch (text.charAt(offset)) {
            case 'Z', 'B', 'C', 'S', 'I', 'J', 'F', 'D' -> offset + 1;
            case 'L' -> {
                int end = text.indexOf(';', offset);
                yield isName(text, offset + 1, end, true) ? end + 1 : ILLEGAL;
            }
            default -> ILLEGAL;
        };
    }

    private boolean isName(String text, int start, int end, boolean isQualified) {
        boolean isOld = version < Opcodes.V1_5;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c == '/') {
                boolean isOutermost = i == start || i == end - 1;
                if (!isQualified || (isOutermost && !isOld) || (i > start && text.charAt(i - 1) == '/')) {
                    return false;
                }
            } else if (isOld ? !isIdentifierCharacter(c, i == start) : c == '.' || c == ';' || c == '[') {
                return false;
            }
        }
        return end > start;
    }

    private static boolean isIdentifierCharacter(char c, boolean isFirst) {
        boolean isAsciiControl = c > 0 && c < 0x80 && Character.isISOControl(c);
        return Character.isSurrogate(c)
                || (isFirst
                        ? Character.isJavaIdentifierStart(c)
                        : Character.isJavaIdentifierPart(c) && !isAsciiControl);
    }

    private MalformedClassException illegalName(String kind, String name) {
        return MalformedClassException.format("Illegal " + kind + " name \"" + name + "\" in class " + in.className());
    }

    private MalformedClassException illegalDescriptor(String kind, String name, String descriptor) {
        return MalformedClassException.format(kind + " \"" + name + "\" in class " + in.className()
                + " has illegal signature \"" + descriptor + "\"");
    }
}
