package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;

/** How one operand or result is encoded. Its type is not: the opcode or the symbol implies that. */
final class OperandCodes {
    // A first nibble below these is a register, and the whole operand.
    private static final int NEAR_REGISTER = 10;
    private static final int FAR_REGISTER = 11;
    /** Zero or null; as a result, none. */
    private static final int ZERO = 12;
    /** One nibble follows: 1 to 15, or 0 for -1. */
    private static final int TINY = 13;
    /** A whole number that {@code sipush} could hold follows. */
    private static final int WHOLE = 14;
    /** An index into the constant table follows. */
    private static final int TABLE = 15;

    private static final int FIRST_FAR_REGISTER = NEAR_REGISTER + 16;

    private OperandCodes() {}

    static void write(@Nullable Operand operand, Nibbles out, ConstantTable table) {
        if (operand instanceof Register register) {
            writeRegister(register.number(), out);
        } else if (operand instanceof Immediate immediate) {
            writeLiteral(immediate.literal(), out, table);
        } else {
            out.add(ZERO);
        }
    }

    private static void writeRegister(int number, Nibbles out) {
        if (number < NEAR_REGISTER) {
            out.add(number);
        } else if (number < FIRST_FAR_REGISTER) {
            out.add(NEAR_REGISTER);
            out.add(number - NEAR_REGISTER);
        } else {
            out.add(FAR_REGISTER);
            out.addNumber(number - FIRST_FAR_REGISTER);
        }
    }

    private static void writeLiteral(Literal literal, Nibbles out, ConstantTable table) {
        int whole = nearestShort(literal);
        if (!literal.equals(literalOf(whole, literal.type()))) {
            out.add(TABLE);
            out.addNumber(table.indexOf(literal));
        } else if (whole == 0) {
            out.add(ZERO);
        } else if (whole >= -1 && whole <= 15) {
            out.add(TINY);
            out.add(Math.max(whole, 0));
        } else {
            out.add(WHOLE);
            out.addSigned(whole);
        }
    }

    private static short nearestShort(Literal literal) {
        return switch (literal.type()) {
            case FLOAT -> (short) literal.asFloat();
            case DOUBLE -> (short) literal.asDouble();
            case INT, LONG, REFERENCE, VOID -> (short) literal.bits();
        };
    }

    private static Literal literalOf(int whole, ValueType type) {
        return switch (type) {
            case INT -> Literal.ofInt(whole);
            case LONG -> Literal.ofLong(whole);
            case FLOAT -> Literal.ofFloat((float) whole);
            case DOUBLE -> Literal.ofDouble(whole);
            case REFERENCE, VOID -> Literal.NULL;
        };
    }

    /** An operand that has been read, perhaps before the symbol that tells its type. */
    record Untyped(int code, int value) {
        Operand as(ValueType type, ConstantTable table) {
            if (code <= FAR_REGISTER) {
                return new Register(value, type, null);
            }
            return new Immediate(code == TABLE ? table.literal(value) : literalOf(value, type));
        }

        @Nullable
        Register asResult(ValueType type) {
            return code == ZERO ? null : new Register(value, type, null);
        }
    }

    static Untyped read(Nibbles.Reader in) {
        int code = in.next();
        int value =
                switch (code) {
                    case NEAR_REGISTER -> NEAR_REGISTER + in.next();
                    case FAR_REGISTER -> FIRST_FAR_REGISTER + in.number();
                    case ZERO -> 0;
                    case TINY -> tiny(in.next());
                    case WHOLE -> in.signed();
                    case TABLE -> in.number();
                    default -> code;
                };
        return new Untyped(code, value);
    }

    private static int tiny(int nibble) {
        return nibble == 0 ? -1 : nibble;
    }
}
