package dev.unstack.translator.ir;

import static dev.unstack.translator.ir.Category.ARITHMETIC;
import static dev.unstack.translator.ir.Category.BRANCH;
import static dev.unstack.translator.ir.Category.CALL;
import static dev.unstack.translator.ir.Category.CONSTANT;
import static dev.unstack.translator.ir.Category.MEMORY;
import static dev.unstack.translator.ir.Effect.ALLOCATES;
import static dev.unstack.translator.ir.Effect.CALLS;
import static dev.unstack.translator.ir.Effect.CONTROLS;
import static dev.unstack.translator.ir.Effect.INITIALISES;
import static dev.unstack.translator.ir.Effect.LINKS;
import static dev.unstack.translator.ir.Effect.READS;
import static dev.unstack.translator.ir.Effect.SYNCHRONISES;
import static dev.unstack.translator.ir.Effect.THROWS;
import static dev.unstack.translator.ir.Effect.WRITES;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The operations of both the IR and the register machine, each with its types, category, formula and effects.
 *
 * <p>In a formula, {@code a}, {@code b} and {@code c} are the operands and {@code r} is the result. An operation named
 * after a bytecode means what that bytecode means. Types are written with descriptor letters, operands before result;
 * a star means that they depend on the symbol or the operands (see {@link Signature}).
 */
public enum Opcode {
    /** Copies a value. */
    MOVE("*", Category.MOVE, "r = a"),
    /** Loads a constant that has to be linked. */
    LDC("*", CONSTANT, "r = the class, method type, method handle or dynamic constant", LINKS, CALLS),
    /** Adds two ints. */
    IADD("II>I", ARITHMETIC, "r = a + b"),
    /** Subtracts one int from another. */
    ISUB("II>I", ARITHMETIC, "r = a - b"),
    /** Multiplies two ints. */
    IMUL("II>I", ARITHMETIC, "r = a * b"),
    /** Divides one int by another. */
    IDIV("II>I", ARITHMETIC, "r = a / b", THROWS),
    /** The remainder of a division of ints, with the sign of the dividend. */
    IREM("II>I", ARITHMETIC, "r = a % b", THROWS),
    /** Negates an int. */
    INEG("I>I", ARITHMETIC, "r = -a"),
    /** Shifts an int left. */
    ISHL("II>I", ARITHMETIC, "r = a << (b & 31)"),
    /** Shifts an int right, keeping its sign. */
    ISHR("II>I", ARITHMETIC, "r = a >> (b & 31)"),
    /** Shifts an int right, filling with zeros. */
    IUSHR("II>I", ARITHMETIC, "r = a >>> (b & 31)"),
    /** The bitwise and of two ints. */
    IAND("II>I", ARITHMETIC, "r = a & b"),
    /** The bitwise or of two ints. */
    IOR("II>I", ARITHMETIC, "r = a | b"),
    /** The bitwise exclusive or of two ints. */
    IXOR("II>I", ARITHMETIC, "r = a ^ b"),
    /** Adds two longs. */
    LADD("JJ>J", ARITHMETIC, "r = a + b"),
    /** Subtracts one long from another. */
    LSUB("JJ>J", ARITHMETIC, "r = a - b"),
    /** Multiplies two longs. */
    LMUL("JJ>J", ARITHMETIC, "r = a * b"),
    /** Divides one long by another. */
    LDIV("JJ>J", ARITHMETIC, "r = a / b", THROWS),
    /** The remainder of a division of longs, with the sign of the dividend. */
    LREM("JJ>J", ARITHMETIC, "r = a % b", THROWS),
    /** Negates a long. */
    LNEG("J>J", ARITHMETIC, "r = -a"),
    /** Shifts a long left. */
    LSHL("JI>J", ARITHMETIC, "r = a << (b & 63)"),
    /** Shifts a long right, keeping its sign. */
    LSHR("JI>J", ARITHMETIC, "r = a >> (b & 63)"),
    /** Shifts a long right, filling with zeros. */
    LUSHR("JI>J", ARITHMETIC, "r = a >>> (b & 63)"),
    /** The bitwise and of two longs. */
    LAND("JJ>J", ARITHMETIC, "r = a & b"),
    /** The bitwise or of two longs. */
    LOR("JJ>J", ARITHMETIC, "r = a | b"),
    /** The bitwise exclusive or of two longs. */
    LXOR("JJ>J", ARITHMETIC, "r = a ^ b"),
    /** Adds two floats. */
    FADD("FF>F", ARITHMETIC, "r = a + b"),
    /** Subtracts one float from another. */
    FSUB("FF>F", ARITHMETIC, "r = a - b"),
    /** Multiplies two floats. */
    FMUL("FF>F", ARITHMETIC, "r = a * b"),
    /** Divides one float by another. */
    FDIV("FF>F", ARITHMETIC, "r = a / b"),
    /** The remainder of a division of floats, with the sign of the dividend. */
    FREM("FF>F", ARITHMETIC, "r = a % b"),
    /** Negates a float. */
    FNEG("F>F", ARITHMETIC, "r = -a"),
    /** Adds two doubles. */
    DADD("DD>D", ARITHMETIC, "r = a + b"),
    /** Subtracts one double from another. */
    DSUB("DD>D", ARITHMETIC, "r = a - b"),
    /** Multiplies two doubles. */
    DMUL("DD>D", ARITHMETIC, "r = a * b"),
    /** Divides one double by another. */
    DDIV("DD>D", ARITHMETIC, "r = a / b"),
    /** The remainder of a division of doubles, with the sign of the dividend. */
    DREM("DD>D", ARITHMETIC, "r = a % b"),
    /** Negates a double. */
    DNEG("D>D", ARITHMETIC, "r = -a"),
    /** Converts an int to a long. */
    I2L("I>J", ARITHMETIC, "r = (long) a"),
    /** Converts an int to a float. */
    I2F("I>F", ARITHMETIC, "r = (float) a"),
    /** Converts an int to a double. */
    I2D("I>D", ARITHMETIC, "r = (double) a"),
    /** Converts a long to an int. */
    L2I("J>I", ARITHMETIC, "r = (int) a"),
    /** Converts a long to a float. */
    L2F("J>F", ARITHMETIC, "r = (float) a"),
    /** Converts a long to a double. */
    L2D("J>D", ARITHMETIC, "r = (double) a"),
    /** Converts a float to an int. */
    F2I("F>I", ARITHMETIC, "r = (int) a"),
    /** Converts a float to a long. */
    F2L("F>J", ARITHMETIC, "r = (long) a"),
    /** Converts a float to a double. */
    F2D("F>D", ARITHMETIC, "r = (double) a"),
    /** Converts a double to an int. */
    D2I("D>I", ARITHMETIC, "r = (int) a"),
    /** Converts a double to a long. */
    D2L("D>J", ARITHMETIC, "r = (long) a"),
    /** Converts a double to a float. */
    D2F("D>F", ARITHMETIC, "r = (float) a"),
    /** Converts an int to a byte. */
    I2B("I>I", ARITHMETIC, "r = (byte) a"),
    /** Converts an int to a char. */
    I2C("I>I", ARITHMETIC, "r = (char) a"),
    /** Converts an int to a short. */
    I2S("I>I", ARITHMETIC, "r = (short) a"),
    /** Compares two longs three ways. */
    LCMP("JJ>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    /** Compares two floats three ways; NaN counts as less. */
    FCMPL("FF>I", ARITHMETIC, "r = a > b ? 1 : a == b ? 0 : -1"),
    /** Compares two floats three ways; NaN counts as greater. */
    FCMPG("FF>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    /** Compares two doubles three ways; NaN counts as less. */
    DCMPL("DD>I", ARITHMETIC, "r = a > b ? 1 : a == b ? 0 : -1"),
    /** Compares two doubles three ways; NaN counts as greater. */
    DCMPG("DD>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    /** Reads an element of an array of ints. */
    IALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of longs. */
    LALOAD("LI>J", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of floats. */
    FALOAD("LI>F", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of doubles. */
    DALOAD("LI>D", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of references. */
    AALOAD("LI>L", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of bytes or booleans. */
    BALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of chars. */
    CALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    /** Reads an element of an array of shorts. */
    SALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    /** Writes an element of an array of ints. */
    IASTORE("LII>V", MEMORY, "a[b] = c", THROWS, WRITES),
    /** Writes an element of an array of longs. */
    LASTORE("LIJ>V", MEMORY, "a[b] = c", THROWS, WRITES),
    /** Writes an element of an array of floats. */
    FASTORE("LIF>V", MEMORY, "a[b] = c", THROWS, WRITES),
    /** Writes an element of an array of doubles. */
    DASTORE("LID>V", MEMORY, "a[b] = c", THROWS, WRITES),
    /** Writes an element of an array of references. */
    AASTORE("LIL>V", MEMORY, "a[b] = c", THROWS, WRITES),
    /** Writes an element of an array of bytes or booleans. */
    BASTORE("LII>V", MEMORY, "a[b] = (byte or boolean) c", THROWS, WRITES),
    /** Writes an element of an array of chars. */
    CASTORE("LII>V", MEMORY, "a[b] = (char) c", THROWS, WRITES),
    /** Writes an element of an array of shorts. */
    SASTORE("LII>V", MEMORY, "a[b] = (short) c", THROWS, WRITES),
    /** The length of an array. */
    ARRAYLENGTH("L>I", MEMORY, "r = a.length", THROWS),
    /** Reads a static field. */
    GETSTATIC("*", MEMORY, "r = field", LINKS, INITIALISES, READS),
    /** Writes a static field. */
    PUTSTATIC("*", MEMORY, "field = a, narrowed to its type", LINKS, INITIALISES, WRITES),
    /** Reads a field of an object. */
    GETFIELD("*", MEMORY, "r = a.field", THROWS, LINKS, READS),
    /** Writes a field of an object. */
    PUTFIELD("*", MEMORY, "a.field = b, narrowed to its type", THROWS, LINKS, WRITES),
    /** Allocates an object; its constructor is a separate call. */
    NEW(">L", MEMORY, "r = a new instance of class, not yet constructed", LINKS, INITIALISES, ALLOCATES),
    /** Allocates an array of primitives. */
    NEWARRAY("I>L", MEMORY, "r = a new array of primitives of class, of length a", THROWS, ALLOCATES),
    /** Allocates an array of references. */
    ANEWARRAY("I>L", MEMORY, "r = a new array of references of class, of length a", THROWS, LINKS, ALLOCATES),
    /** Allocates an array of arrays. */
    MULTIANEWARRAY("*", MEMORY, "r = a new array of class, of lengths a, b, ...", THROWS, LINKS, ALLOCATES),
    /** Casts a reference. Null passes. */
    CHECKCAST("L>L", MEMORY, "r = (class) a", THROWS, LINKS),
    /** Tests the class of a reference. Null fails. */
    INSTANCEOF("L>I", MEMORY, "r = a instanceof class ? 1 : 0", LINKS),
    /** Takes an object's lock. */
    MONITORENTER("L>V", MEMORY, "lock a", THROWS, SYNCHRONISES),
    /** Releases an object's lock. */
    MONITOREXIT("L>V", MEMORY, "unlock a", THROWS, SYNCHRONISES),
    /** What remains of the check in a call or access that a pass has removed. */
    NULL_CHECK("L>V", MEMORY, "throw NullPointerException if a == null", THROWS),
    /** What remains of the class initialisation in an operation that a pass has removed. */
    INITIALISE(">V", MEMORY, "initialise class, or the class that declares the static member", LINKS, INITIALISES),
    /** Calls a method of a class, with dispatch. */
    INVOKEVIRTUAL("*", CALL, "r = a.method(b, ...), selected by the class of a", THROWS, LINKS, CALLS),
    /** Calls a constructor, a private method or a method of a supertype. */
    INVOKESPECIAL("*", CALL, "r = a.method(b, ...), bound when linked", THROWS, LINKS, CALLS),
    /** Calls a static method. */
    INVOKESTATIC("*", CALL, "r = method(a, ...)", LINKS, INITIALISES, CALLS),
    /** Calls a method of an interface, with dispatch. */
    INVOKEINTERFACE("*", CALL, "r = a.method(b, ...), selected by the class of a", THROWS, LINKS, CALLS),
    /** Calls whatever a bootstrap method has linked. */
    INVOKEDYNAMIC("*", CALL, "r = site(a, ...)", LINKS, CALLS),
    /** Starts a handler. */
    CATCH(">L", BRANCH, "r = the exception that led here; first in every handler", CONTROLS),
    /** Takes the only edge. */
    GOTO(">V", BRANCH, "jump", CONTROLS),
    /** Branches if one int equals another. */
    IF_IEQ("II>V", BRANCH, "branch if a == b", CONTROLS),
    /** Branches if one int differs from another. */
    IF_INE("II>V", BRANCH, "branch if a != b", CONTROLS),
    /** Branches if one int is less than another. */
    IF_ILT("II>V", BRANCH, "branch if a < b", CONTROLS),
    /** Branches if one int is at least another. */
    IF_IGE("II>V", BRANCH, "branch if a >= b", CONTROLS),
    /** Branches if one int is greater than another. */
    IF_IGT("II>V", BRANCH, "branch if a > b", CONTROLS),
    /** Branches if one int is at most another. */
    IF_ILE("II>V", BRANCH, "branch if a <= b", CONTROLS),
    /** Branches if one long equals another. */
    IF_LEQ("JJ>V", BRANCH, "branch if a == b", CONTROLS),
    /** Branches if one long differs from another. */
    IF_LNE("JJ>V", BRANCH, "branch if a != b", CONTROLS),
    /** Branches if one long is less than another. */
    IF_LLT("JJ>V", BRANCH, "branch if a < b", CONTROLS),
    /** Branches if one long is at least another. */
    IF_LGE("JJ>V", BRANCH, "branch if a >= b", CONTROLS),
    /** Branches if one long is greater than another. */
    IF_LGT("JJ>V", BRANCH, "branch if a > b", CONTROLS),
    /** Branches if one long is at most another. */
    IF_LLE("JJ>V", BRANCH, "branch if a <= b", CONTROLS),
    /** Branches if one float equals another. */
    IF_FEQ("FF>V", BRANCH, "branch if a == b", CONTROLS),
    /** Branches if one float differs from another, or either is NaN. */
    IF_FNE("FF>V", BRANCH, "branch if a != b", CONTROLS),
    /** Branches if one float is less than another. */
    IF_FLT("FF>V", BRANCH, "branch if a < b", CONTROLS),
    /** Branches if one float is not less than another, or either is NaN. */
    IF_FNLT("FF>V", BRANCH, "branch if !(a < b)", CONTROLS),
    /** Branches if one float is at most another. */
    IF_FLE("FF>V", BRANCH, "branch if a <= b", CONTROLS),
    /** Branches if one float is not at most another, or either is NaN. */
    IF_FNLE("FF>V", BRANCH, "branch if !(a <= b)", CONTROLS),
    /** Branches if one double equals another. */
    IF_DEQ("DD>V", BRANCH, "branch if a == b", CONTROLS),
    /** Branches if one double differs from another, or either is NaN. */
    IF_DNE("DD>V", BRANCH, "branch if a != b", CONTROLS),
    /** Branches if one double is less than another. */
    IF_DLT("DD>V", BRANCH, "branch if a < b", CONTROLS),
    /** Branches if one double is not less than another, or either is NaN. */
    IF_DNLT("DD>V", BRANCH, "branch if !(a < b)", CONTROLS),
    /** Branches if one double is at most another. */
    IF_DLE("DD>V", BRANCH, "branch if a <= b", CONTROLS),
    /** Branches if one double is not at most another, or either is NaN. */
    IF_DNLE("DD>V", BRANCH, "branch if !(a <= b)", CONTROLS),
    /** Branches if two references are the same. */
    IF_AEQ("LL>V", BRANCH, "branch if a == b", CONTROLS),
    /** Branches unless two references are the same. */
    IF_ANE("LL>V", BRANCH, "branch if a != b", CONTROLS),
    /** Guards an inlined virtual call. */
    IF_SELECTS("L>V", BRANCH, "branch if a != null and the call on a would select the method", CONTROLS),
    /** The opposite of {@link #IF_SELECTS}. */
    IF_NOT_SELECTS("L>V", BRANCH, "branch unless a != null and the call on a would select the method", CONTROLS),
    /** Takes the edge of a key. */
    SWITCH("I>V", BRANCH, "jump to the case whose key is a, or else to the default", CONTROLS),
    /** Leaves the method. */
    RETURN("*", CALL, "return a, narrowed to the return type, or nothing", CONTROLS),
    /** Throws an exception. */
    THROW("L>V", BRANCH, "throw a", THROWS, CONTROLS);

    private static final Opcode[] ALL = values();
    private static final int MAY_THROW = mask(THROWS, LINKS, INITIALISES, ALLOCATES, CALLS);

    @SuppressWarnings("ImmutableEnumChecker") // A signature never hands out its array.
    private final @Nullable Signature fixedSignature;

    private final Category category;
    private final String formula;
    private final int effects;

    Opcode(String types, Category category, String formula, Effect... effects) {
        this.fixedSignature = types.equals("*") ? null : Signature.parse(types);
        this.category = category;
        this.formula = formula;
        this.effects = mask(effects);
    }

    private static int mask(Effect... effects) {
        int mask = 0;
        for (Effect effect : effects) {
            mask |= 1 << effect.ordinal();
        }
        return mask;
    }

    /** {@return the name of this operation in text} */
    public String mnemonic() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@return where this operation counts in an instruction mix} */
    public Category category() {
        return category;
    }

    /** {@return what this operation does, in one line} */
    public String formula() {
        return formula;
    }

    /** {@return the types that this operation always has, or null if they vary} */
    public @Nullable Signature fixedSignature() {
        return fixedSignature;
    }

    /** {@return whether this operation may have the effect} */
    public boolean has(Effect effect) {
        return (effects & 1 << effect.ordinal()) != 0;
    }

    /** {@return whether this operation does nothing but compute a result from its operands} */
    public boolean isPure() {
        return effects == 0;
    }

    /** {@return whether this operation may end in an exception, for any reason} */
    public boolean canThrow() {
        return (effects & MAY_THROW) != 0;
    }

    /** {@return whether an instruction with this operation has a {@link Symbol}} */
    public boolean takesSymbol() {
        return has(LINKS) || this == NEWARRAY || this == SWITCH || this == IF_SELECTS || this == IF_NOT_SELECTS;
    }

    /** {@return whether this operation ends a block} */
    public boolean isTerminator() {
        return ordinal() >= GOTO.ordinal();
    }

    /** {@return whether this is a two-way branch} */
    public boolean isConditional() {
        return ordinal() >= IF_IEQ.ordinal() && ordinal() <= IF_NOT_SELECTS.ordinal();
    }

    /** {@return whether this is one of the five invoke operations} */
    public boolean isInvoke() {
        return category == CALL && this != RETURN;
    }

    /** {@return whether the number of operands has no bound, as for a call} */
    public boolean takesArgumentList() {
        return isInvoke() || this == MULTIANEWARRAY;
    }

    /** {@return whether swapping the two operands leaves the outcome as it is} */
    public boolean isCommutative() {
        return switch (this) {
            case IADD, IMUL, IAND, IOR, IXOR, LADD, LMUL, LAND, LOR, LXOR -> true;
            case IF_IEQ, IF_INE, IF_LEQ, IF_LNE, IF_FEQ, IF_FNE, IF_DEQ, IF_DNE, IF_AEQ, IF_ANE -> true;
            // Not FADD or FMUL: of two NaNs, the order decides whose bits survive.
            default -> false;
        };
    }

    /** {@return the two-way branch that is taken exactly when this one is not} */
    public Opcode negated() {
        if (!isConditional()) {
            throw new IllegalStateException(mnemonic() + " is not a two-way branch");
        }
        // The table lists each branch next to its opposite.
        return ALL[IF_IEQ.ordinal() + ((ordinal() - IF_IEQ.ordinal()) ^ 1)];
    }
}
