package dev.unstack.translator.ir;

/** The type of a value. As in the JVM, {@code boolean}, {@code byte}, {@code char} and {@code short} are ints. */
public enum ValueType {
    /** A 32-bit integer. */
    INT("int"),
    /** A 64-bit integer. */
    LONG("long"),
    /** A 32-bit IEEE 754 number. */
    FLOAT("float"),
    /** A 64-bit IEEE 754 number. */
    DOUBLE("double"),
    /** An object, an array or null. */
    REFERENCE("ref"),
    /** The type of an instruction that has no result. */
    VOID("void");

    private final String keyword;

    ValueType(String keyword) {
        this.keyword = keyword;
    }

    /** {@return the type of the field descriptor, or of {@code V}, that starts with this character} */
    public static ValueType of(char descriptor) {
        return switch (descriptor) {
            case 'Z', 'B', 'C', 'S', 'I' -> INT;
            case 'J' -> LONG;
            case 'F' -> FLOAT;
            case 'D' -> DOUBLE;
            case 'L', '[' -> REFERENCE;
            case 'V' -> VOID;
            default -> throw new IllegalArgumentException("no descriptor starts with '" + descriptor + "'");
        };
    }

    /** {@return how many local or stack slots the JVM gives to a value of this type} */
    public int slots() {
        if (this == LONG || this == DOUBLE) {
            return 2;
        }
        return this == VOID ? 0 : 1;
    }

    /** {@return the name of this type in IR text} */
    public String keyword() {
        return keyword;
    }
}
