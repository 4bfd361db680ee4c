package dev.unstack.translator.syntax;

import dev.unstack.translator.ir.Literal;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** The words and spellings that the printer and the parser share. */
public final class Syntax {
    public static final String MAGIC = "unstack-ir";
    public static final int VERSION = 1;

    /** An access flag and its keyword. */
    public record Flag(String keyword, int mask) {}

    public static final List<Flag> CLASS_FLAGS = List.of(
            new Flag("public", Opcodes.ACC_PUBLIC),
            new Flag("final", Opcodes.ACC_FINAL),
            new Flag("abstract", Opcodes.ACC_ABSTRACT),
            new Flag("interface", Opcodes.ACC_INTERFACE));

    public static final List<Flag> FIELD_FLAGS = List.of(
            new Flag("public", Opcodes.ACC_PUBLIC),
            new Flag("protected", Opcodes.ACC_PROTECTED),
            new Flag("private", Opcodes.ACC_PRIVATE),
            new Flag("static", Opcodes.ACC_STATIC),
            new Flag("final", Opcodes.ACC_FINAL),
            new Flag("volatile", Opcodes.ACC_VOLATILE),
            new Flag("transient", Opcodes.ACC_TRANSIENT));

    public static final List<Flag> METHOD_FLAGS = List.of(
            new Flag("public", Opcodes.ACC_PUBLIC),
            new Flag("protected", Opcodes.ACC_PROTECTED),
            new Flag("private", Opcodes.ACC_PRIVATE),
            new Flag("static", Opcodes.ACC_STATIC),
            new Flag("final", Opcodes.ACC_FINAL),
            new Flag("synchronized", Opcodes.ACC_SYNCHRONIZED),
            new Flag("abstract", Opcodes.ACC_ABSTRACT),
            new Flag("native", Opcodes.ACC_NATIVE));

    /** The kinds of method handle, in the order of their numbers from one (JVMS table 5.4.3.5-A). */
    public static final List<String> HANDLE_KINDS = List.of(
            "getfield",
            "getstatic",
            "putfield",
            "putstatic",
            "invokevirtual",
            "invokestatic",
            "invokespecial",
            "newinvokespecial",
            "invokeinterface");

    /** Words that may stand where a name may. A name that is spelt like one is quoted. */
    private static final List<String> KEYWORDS = List.of(
            "any",
            "public",
            "protected",
            "private",
            "static",
            "final",
            "synchronized",
            "abstract",
            "native",
            "volatile",
            "transient",
            "interface");

    private Syntax() {}

    public static boolean isWordCharacter(char character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || (character >= '0' && character <= '9')
                || character == '_'
                || character == '$';
    }

    public static boolean isNameCharacter(char character) {
        return isWordCharacter(character) || "/<>[;-".indexOf(character) >= 0;
    }

    public static boolean isDescriptorCharacter(char character) {
        return isNameCharacter(character) || character == '(' || character == ')';
    }

    /** The name of a class or member, quoted if it could not be read back bare. */
    public static String name(String name) {
        boolean isBare = !name.isEmpty() && !KEYWORDS.contains(name);
        for (int i = 0; isBare && i < name.length(); i++) {
            isBare = isNameCharacter(name.charAt(i));
        }
        return isBare ? name : quote(name);
    }

    public static String descriptor(String descriptor) {
        for (int i = 0; i < descriptor.length(); i++) {
            if (!isDescriptorCharacter(descriptor.charAt(i))) {
                return quote(descriptor);
            }
        }
        return descriptor;
    }

    /** The keywords of some access flags, each followed by a space. */
    public static String flags(int access, List<Flag> flags) {
        StringBuilder text = new StringBuilder();
        for (Flag flag : flags) {
            if ((access & flag.mask()) != 0) {
                text.append(flag.keyword()).append(' ');
            }
        }
        return text.toString();
    }

    private static String quote(String text) {
        return Literal.ofString(text).toString();
    }
}
