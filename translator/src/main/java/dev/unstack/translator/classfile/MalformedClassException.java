package dev.unstack.translator.classfile;

/** Bytes that are not a class file which the running JDK would load. */
public final class MalformedClassException extends BadInputException {
    private static final long serialVersionUID = 1L;

    /** Which error a JVM throws for the fault. */
    public enum Kind {
        /** {@link ClassFormatError}. */
        FORMAT,
        /** {@link UnsupportedClassVersionError}. */
        VERSION
    }

    private final Kind kind;

    /** Makes an exception whose message names the class and the fault. */
    public MalformedClassException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    static MalformedClassException format(String message) {
        return new MalformedClassException(Kind.FORMAT, message);
    }

    static MalformedClassException truncated() {
        return format("Truncated class file");
    }

    /** {@return the kind of fault} */
    public Kind kind() {
        return kind;
    }

    /** The error that a running program sees. */
    public ClassFormatError toError() {
        return kind == Kind.VERSION
                ? new UnsupportedClassVersionError(getMessage())
                : new ClassFormatError(getMessage());
    }
}
