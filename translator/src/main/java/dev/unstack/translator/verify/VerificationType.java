package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.Descriptors;
import java.util.ArrayList;
import java.util.List;

/**
 * What the verifier knows about one local slot or one stack slot (JVMS 4.10.1.2).
 *
 * @param name the class or array type of a {@code REFERENCE}, or the class of an {@code UNINITIALISED} object
 * @param offset the {@code new} that made an {@code UNINITIALISED} object, or the subroutine of a return address
 */
public record VerificationType(Kind kind, String name, int offset) {
    /** A {@code long} or {@code double} fills two slots, of which the upper is a {@code SECOND_HALF}. */
    public enum Kind {
        TOP,
        INT,
        FLOAT,
        LONG,
        DOUBLE,
        SECOND_HALF,
        NULL,
        REFERENCE,
        UNINITIALISED,
        UNINITIALISED_THIS,
        RETURN_ADDRESS
    }

    static final VerificationType TOP = named(Kind.TOP, "top");
    static final VerificationType INT = named(Kind.INT, "int");
    static final VerificationType FLOAT = named(Kind.FLOAT, "float");
    static final VerificationType LONG = named(Kind.LONG, "long");
    static final VerificationType DOUBLE = named(Kind.DOUBLE, "double");
    static final VerificationType SECOND_HALF = named(Kind.SECOND_HALF, "half of a long or double");
    static final VerificationType NULL = named(Kind.NULL, "null");
    static final VerificationType UNINITIALISED_THIS = named(Kind.UNINITIALISED_THIS, "uninitialised this");
    static final VerificationType OBJECT = reference("java/lang/Object");
    static final VerificationType THROWABLE = reference("java/lang/Throwable");

    private static VerificationType named(Kind kind, String name) {
        return new VerificationType(kind, name, 0);
    }

    /** A class by its internal name, or an array by its descriptor. */
    static VerificationType reference(String name) {
        return named(Kind.REFERENCE, name);
    }

    static VerificationType uninitialised(String className, int offsetOfNew) {
        return new VerificationType(Kind.UNINITIALISED, className, offsetOfNew);
    }

    static VerificationType returnAddress(int subroutine) {
        return new VerificationType(Kind.RETURN_ADDRESS, "return address", subroutine);
    }

    /** The type of the field descriptor that starts at this position. All narrow integers are {@code int}. */
    static VerificationType of(String descriptor, int start) {
        return switch (descriptor.charAt(start)) {
            case 'F' -> FLOAT;
            case 'J' -> LONG;
            case 'D' -> DOUBLE;
            case 'L' -> reference(descriptor.substring(start + 1, descriptor.indexOf(';', start)));
            case '[' -> reference(descriptor.substring(start, Descriptors.endOfType(descriptor, start)));
            default -> INT;
        };
    }

    static List<VerificationType> parametersOf(String methodDescriptor) {
        List<VerificationType> types = new ArrayList<>();
        for (int i = 1; methodDescriptor.charAt(i) != ')'; i = Descriptors.endOfType(methodDescriptor, i)) {
            types.add(of(methodDescriptor, i));
        }
        return types;
    }

    /** Whether the slot holds null or an object, initialised or not. */
    public boolean isReference() {
        return isInitialisedReference() || isUninitialised();
    }

    public boolean isWide() {
        return kind == Kind.LONG || kind == Kind.DOUBLE;
    }

    boolean isInitialisedReference() {
        return kind == Kind.REFERENCE || kind == Kind.NULL;
    }

    boolean isUninitialised() {
        return kind == Kind.UNINITIALISED || kind == Kind.UNINITIALISED_THIS;
    }

    boolean isArray() {
        return kind == Kind.REFERENCE && name.charAt(0) == '[';
    }

    boolean isArrayOfReferences() {
        return isArray() && name.length() > 2;
    }

    VerificationType component() {
        return of(name, 1);
    }

    VerificationType arrayOf() {
        return reference(isArray() ? "[" + name : "[L" + name + ";");
    }

    // Written out, because the generated methods cost tens of milliseconds on first use.
    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof VerificationType that
                        && kind == that.kind
                        && offset == that.offset
                        && name.equals(that.name));
    }

    @Override
    public int hashCode() {
        return name.hashCode() + offset;
    }

    @Override
    public String toString() {
        return kind == Kind.UNINITIALISED ? "uninitialised " + name + " from offset " + offset : name;
    }
}
