package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.Constant;
import java.lang.constant.ConstantDesc;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A number, a string or null, written directly as an operand. Literals are equal when their bits are. */
public final class Literal extends Value {
    /** The null reference. */
    public static final Literal NULL = new Literal(ValueType.REFERENCE, 0, null);

    private final long bits;
    private final @Nullable String string;

    private Literal(ValueType type, long bits, @Nullable String string) {
        super(type);
        this.bits = bits;
        this.string = string;
    }

    /** {@return the literal for a constant, or null if loading that can fail} */
    public static @Nullable Literal of(Constant constant) {
        if (constant instanceof Constant.OfString string) {
            return ofString(string.value());
        } else if (constant instanceof Constant.OfInt number) {
            return ofInt(number.value());
        } else if (constant instanceof Constant.OfLong number) {
            return ofLong(number.value());
        } else if (constant instanceof Constant.OfFloat number) {
            return ofFloat(number.value());
        } else if (constant instanceof Constant.OfDouble number) {
            return ofDouble(number.value());
        }
        return null;
    }

    /** {@return an int literal} */
    public static Literal ofInt(int value) {
        return new Literal(ValueType.INT, value, null);
    }

    /** {@return a long literal} */
    public static Literal ofLong(long value) {
        return new Literal(ValueType.LONG, value, null);
    }

    /** {@return a float literal} */
    public static Literal ofFloat(float value) {
        return new Literal(ValueType.FLOAT, Float.floatToRawIntBits(value), null);
    }

    /** {@return a double literal} */
    public static Literal ofDouble(double value) {
        return new Literal(ValueType.DOUBLE, Double.doubleToRawLongBits(value), null);
    }

    /** {@return a literal for the interned string with these characters} */
    public static Literal ofString(String value) {
        return new Literal(ValueType.REFERENCE, 0, value);
    }

    /** {@return the zero or null that a fresh field of this type holds} */
    public static Literal zero(ValueType type) {
        return type == ValueType.REFERENCE ? NULL : new Literal(type, 0, null);
    }

    /** {@return the raw bits of a number, sign-extended if it has only 32} */
    public long bits() {
        return bits;
    }

    /** {@return the value of an int literal} */
    public int asInt() {
        return (int) bits;
    }

    /** {@return the value of a long or int literal} */
    public long asLong() {
        return bits;
    }

    /** {@return the value of a float literal} */
    public float asFloat() {
        return Float.intBitsToFloat((int) bits);
    }

    /** {@return the value of a double literal} */
    public double asDouble() {
        return Double.longBitsToDouble(bits);
    }

    /** {@return the characters of a string literal, or null for any other} */
    public @Nullable String string() {
        return string;
    }

    /** {@return the value as a boxed number, a {@code String} or null} */
    public @Nullable ConstantDesc boxed() {
        return switch (type()) {
            case INT -> Integer.valueOf(asInt());
            case LONG -> Long.valueOf(asLong());
            case FLOAT -> Float.valueOf(asFloat());
            case DOUBLE -> Double.valueOf(asDouble());
            case REFERENCE, VOID -> string;
        };
    }

    /** {@return whether this is the null reference} */
    public boolean isNull() {
        return type() == ValueType.REFERENCE && string == null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Literal that
                && type() == that.type()
                && bits == that.bits
                && Objects.equals(string, that.string);
    }

    @Override
    public int hashCode() {
        return string != null ? string.hashCode() : Long.hashCode(bits) * 31 + type().ordinal();
    }

    /** {@return this literal as IR text writes it} */
    @Override
    public String toString() {
        return LiteralText.of(this);
    }
}
