package dev.unstack.translator.classfile;

import static dev.unstack.translator.classfile.ConstantPool.*;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/**
 * Checks the predefined attributes (JVMS 4.7). One that stands in the wrong place, or in a file older than its
 * definition, is skipped like any unknown attribute. The contents of annotations are not checked, as JVMS 4.8 says.
 */
final class AttributeChecker {
    private static final int MAX_CODE_LENGTH = 65535;

    /** Walks one table, and holds each attribute that was read to its stated length. */
    private final class Table {
        private final Set<String> seen = new HashSet<>();
        private int left = in.u2();
        private String name = "";
        private int end = in.position();

        boolean next() {
            if (in.position() != end) {
                throw in.fault("Wrong " + name + " attribute length");
            }
            if (left-- == 0) {
                return false;
            }
            name = entries.readUtf8();
            int length = in.s4();
            end = in.position() + length;
            if (version < firstVersionOf(name)) {
                name = "unknown";
            }
            return true;
        }

        void once() {
            if (!seen.add(name)) {
                throw in.fault("Multiple '" + name + "' attributes");
            }
        }

        void skip() {
            in.skip(end - in.position());
        }
    }

    /** The entries of a method's two tables of local variables, each packed into a key. */
    private static final class Variables {
        private final Set<Long> plain = new HashSet<>();
        private final Set<Long> generic = new HashSet<>();
        private boolean genericRepeats;
    }

    private final ClassInput in;
    private final PoolChecker entries;
    private final NameRules names;
    private final int version;

    AttributeChecker(ClassInput in, PoolChecker entries, NameRules names, int version) {
        this.in = in;
        this.entries = entries;
        this.names = names;
        this.version = version;
    }

    private static int firstVersionOf(String attribute) {
        return switch (attribute) {
            case "Signature", "EnclosingMethod", "AnnotationDefault", "LocalVariableTypeTable" -> Opcodes.V1_5;
            case "StackMapTable" -> Opcodes.V1_6;
            case "BootstrapMethods" -> Opcodes.V1_7;
            case "NestHost", "NestMembers" -> Opcodes.V11;
            case "Record" -> Opcodes.V16;
            case "PermittedSubclasses" -> Opcodes.V17;
            default -> attribute.startsWith("Runtime") ? Opcodes.V1_5 : 0;
        };
    }

    void checkField(boolean isStatic, String descriptor) {
        var table = new Table();
        while (table.next()) {
            if (isStatic && table.name.equals("ConstantValue")) {
                table.once();
                entries.read(tagOfConstantValue(descriptor));
            } else {
                checkCommon(table);
            }
        }
    }

    private int tagOfConstantValue(String descriptor) {
        return switch (descriptor) {
            case "Z", "B", "C", "S", "I" -> INTEGER;
            case "J" -> LONG;
            case "F" -> FLOAT;
            case "D" -> DOUBLE;
            case "Ljava/lang/String;" -> STRING;
            default -> throw in.fault("Bad string initial value");
        };
    }

    void checkMethod(boolean needsCode, int parameterSlots) {
        var table = new Table();
        while (table.next()) {
            switch (table.name) {
                case "Code" -> {
                    in.require(needsCode, "Code attribute in native or abstract methods");
                    table.once();
                    checkCode(parameterSlots);
                }
                case "Exceptions" -> readClasses();
                case "MethodParameters" -> {
                    table.once();
                    in.skip(4 * in.u1());
                }
                case "AnnotationDefault",
                        "RuntimeVisibleParameterAnnotations",
                        "RuntimeInvisibleParameterAnnotations" -> {
                    table.once();
                    table.skip();
                }
                default -> checkCommon(table);
            }
        }
        in.require(
                !needsCode || table.seen.contains("Code"),
                "Absent Code attribute in method that is not native or abstract");
    }

    private void checkCode(int parameterSlots) {
        in.skip(2);
        int maxLocals = in.u2();
        int length = in.s4();
        if (length <= 0 || length > MAX_CODE_LENGTH) {
            throw in.fault("Invalid method Code length " + Integer.toUnsignedString(length));
        }
        in.require(parameterSlots <= maxLocals, "Arguments can't fit into locals");
        in.skip(length);
        for (int left = in.u2(); left > 0; left--) {
            int start = in.u2();
            int end = in.u2();
            in.require(start < end && end <= length, "Illegal exception table range");
            in.require(in.u2() < length, "Illegal exception table handler");
            entries.readOptional(CLASS);
        }
        checkCodeAttributes(length, maxLocals);
    }

    private void checkCodeAttributes(int codeLength, int maxLocals) {
        var table = new Table();
        var variables = new Variables();
        while (table.next()) {
            switch (table.name) {
                case "LineNumberTable" -> checkLines(codeLength);
                case "LocalVariableTable" -> checkVariables(codeLength, maxLocals, variables, false);
                case "LocalVariableTypeTable" -> checkVariables(codeLength, maxLocals, variables, true);
                case "StackMapTable" -> {
                    table.once();
                    table.skip();
                }
                default -> table.skip();
            }
        }
        in.require(
                variables.plain.isEmpty()
                        || (!variables.genericRepeats && variables.plain.containsAll(variables.generic)),
                "LocalVariableTypeTable does not match LocalVariableTable");
    }

    private void checkLines(int codeLength) {
        for (int left = in.u2(); left > 0; left--) {
            in.require(in.u2() < codeLength, "Invalid pc in LineNumberTable");
            in.skip(2);
        }
    }

    private void checkVariables(int codeLength, int maxLocals, Variables variables, boolean isGeneric) {
        for (int left = in.u2(); left > 0; left--) {
            int start = in.u2();
            int length = in.u2();
            in.require(start < codeLength && start + length <= codeLength, "Invalid range in LocalVariableTable");
            String name = entries.readUtf8();
            long nameIndex = in.lastU2();
            String type = entries.readUtf8();
            int slot = in.u2();
            boolean isWide = !isGeneric && (type.equals("J") || type.equals("D"));
            in.require(slot + (isWide ? 1 : 0) < maxLocals, "Invalid index in LocalVariableTable");
            Long key = (nameIndex << 48) | ((long) slot << 32) | ((long) start << 16) | length;
            if (isGeneric) {
                names.checkFieldName(name);
                variables.genericRepeats |= !variables.generic.add(key);
            } else {
                names.checkField(name, type);
                in.require(variables.plain.add(key) || version < Opcodes.V1_5, "Duplicated LocalVariableTable entry");
            }
        }
    }

    void checkClass(boolean isFinal) {
        var table = new Table();
        while (table.next()) {
            if (checkClassAttribute(table)) {
                table.once();
            } else {
                checkCommon(table);
            }
        }
        Set<String> seen = table.seen;
        in.require(!seen.contains("NestHost") || !seen.contains("NestMembers"), "Conflicting nest attributes");
        in.require(!isFinal || !seen.contains("PermittedSubclasses"), "PermittedSubclasses attribute in final class");
        in.require(
                entries.bootstrapMethodsNeeded() == 0 || seen.contains("BootstrapMethods"),
                "Missing BootstrapMethods attribute");
    }

    /** Whether the attribute is one that only a class has. */
    private boolean checkClassAttribute(Table table) {
        switch (table.name) {
            case "SourceFile" -> entries.read(UTF8);
            case "SourceDebugExtension" -> table.skip();
            case "InnerClasses" -> checkInnerClasses(table);
            case "EnclosingMethod" -> {
                entries.read(CLASS);
                entries.readOptional(NAME_AND_TYPE);
            }
            case "BootstrapMethods" -> checkBootstrapMethods();
            case "NestHost" -> entries.read(CLASS);
            case "NestMembers", "PermittedSubclasses" -> readClasses();
            case "Record" -> checkRecord();
            default -> {
                return false;
            }
        }
        return true;
    }

    private void checkInnerClasses(Table table) {
        Set<List<Integer>> seen = new HashSet<>();
        for (int left = in.u2(); left > 0; left--) {
            entries.read(CLASS);
            int inner = in.lastU2();
            int outer = entries.readOptional(CLASS);
            int name = entries.readOptional(UTF8);
            int flags = in.u2();
            in.require(inner != outer, "Class is both outer and inner class");
            in.require(FlagRules.isLegalForClass(flags, version), "Illegal class modifiers in InnerClasses");
            boolean isNew = seen.add(List.of(inner, outer, name, flags));
            in.require(isNew || version < Opcodes.V1_5, "Duplicate entry in InnerClasses");
        }
        if (version < Opcodes.V1_5) {
            table.skip();
        }
    }

    private void checkBootstrapMethods() {
        int count = in.u2();
        in.require(count >= entries.bootstrapMethodsNeeded(), "Short length on BootstrapMethods");
        for (int i = 0; i < count; i++) {
            entries.read(METHOD_HANDLE);
            for (int left = in.u2(); left > 0; left--) {
                entries.readLoadable();
            }
        }
    }

    private void checkRecord() {
        for (int left = in.u2(); left > 0; left--) {
            names.checkField(entries.readUtf8(), entries.readUtf8());
            var table = new Table();
            while (table.next()) {
                checkCommon(table);
            }
        }
    }

    private void checkCommon(Table table) {
        switch (table.name) {
            case "Synthetic", "Deprecated" -> {} // These are empty.
            case "Signature" -> {
                table.once();
                entries.read(UTF8);
            }
            case "RuntimeVisibleAnnotations",
                    "RuntimeInvisibleAnnotations",
                    "RuntimeVisibleTypeAnnotations",
                    "RuntimeInvisibleTypeAnnotations" -> {
                table.once();
                table.skip();
            }
            default -> table.skip();
        }
    }

    private void readClasses() {
        for (int left = in.u2(); left > 0; left--) {
            entries.read(CLASS);
        }
    }
}
