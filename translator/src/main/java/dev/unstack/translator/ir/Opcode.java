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
    MOVE("*", Category.MOVE, "r = a"),
    LDC("*", CONSTANT, "r = the class, method type, method handle or dynamic constant", LINKS, CALLS),
    IADD("II>I", ARITHMETIC, "r = a + b"),
    ISUB("II>I", ARITHMETIC, "r = a - b"),
    IMUL("II>I", ARITHMETIC, "r = a * b"),
    IDIV("II>I", ARITHMETIC, "r = a / b", THROWS),
    IREM("II>I", ARITHMETIC, "r = a % b", THROWS),
    INEG("I>I", ARITHMETIC, "r = -a"),
    ISHL("II>I", ARITHMETIC, "r = a << (b & 31)"),
    ISHR("II>I", ARITHMETIC, "r = a >> (b & 31)"),
    IUSHR("II>I", ARITHMETIC, "r = a >>> (b & 31)"),
    IAND("II>I", ARITHMETIC, "r = a & b"),
    IOR("II>I", ARITHMETIC, "r = a | b"),
    IXOR("II>I", ARITHMETIC, "r = a ^ b"),
    LADD("JJ>J", ARITHMETIC, "r = a + b"),
    LSUB("JJ>J", ARITHMETIC, "r = a - b"),
    LMUL("JJ>J", ARITHMETIC, "r = a * b"),
    LDIV("JJ>J", ARITHMETIC, "r = a / b", THROWS),
    LREM("JJ>J", ARITHMETIC, "r = a % b", THROWS),
    LNEG("J>J", ARITHMETIC, "r = -a"),
    LSHL("JI>J", ARITHMETIC, "r = a << (b & 63)"),
    LSHR("JI>J", ARITHMETIC, "r = a >> (b & 63)"),
    LUSHR("JI>J", ARITHMETIC, "r = a >>> (b & 63)"),
    LAND("JJ>J", ARITHMETIC, "r = a & b"),
    LOR("JJ>J", ARITHMETIC, "r = a | b"),
    LXOR("JJ>J", ARITHMETIC, "r = a ^ b"),
    FADD("FF>F", ARITHMETIC, "r = a + b"),
    FSUB("FF>F", ARITHMETIC, "r = a - b"),
    FMUL("FF>F", ARITHMETIC, "r = a * b"),
    FDIV("FF>F", ARITHMETIC, "r = a / b"),
    FREM("FF>F", ARITHMETIC, "r = a % b"),
    FNEG("F>F", ARITHMETIC, "r = -a"),
    DADD("DD>D", ARITHMETIC, "r = a + b"),
    DSUB("DD>D", ARITHMETIC, "r = a - b"),
    DMUL("DD>D", ARITHMETIC, "r = a * b"),
    DDIV("DD>D", ARITHMETIC, "r = a / b"),
    DREM("DD>D", ARITHMETIC, "r = a % b"),
    DNEG("D>D", ARITHMETIC, "r = -a"),
    I2L("I>J", ARITHMETIC, "r = (long) a"),
    I2F("I>F", ARITHMETIC, "r = (float) a"),
    I2D("I>D", ARITHMETIC, "r = (double) a"),
    L2I("J>I", ARITHMETIC, "r = (int) a"),
    L2F("J>F", ARITHMETIC, "r = (float) a"),
    L2D("J>D", ARITHMETIC, "r = (double) a"),
    F2I("F>I", ARITHMETIC, "r = (int) a"),
    F2L("F>J", ARITHMETIC, "r = (long) a"),
    F2D("F>D", ARITHMETIC, "r = (double) a"),
    D2I("D>I", ARITHMETIC, "r = (int) a"),
    D2L("D>J", ARITHMETIC, "r = (long) a"),
    D2F("D>F", ARITHMETIC, "r = (float) a"),
    I2B("I>I", ARITHMETIC, "r = (byte) a"),
    I2C("I>I", ARITHMETIC, "r = (char) a"),
    I2S("I>I", ARITHMETIC, "r = (short) a"),
    LCMP("JJ>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    FCMPL("FF>I", ARITHMETIC, "r = a > b ? 1 : a == b ? 0 : -1"),
    FCMPG("FF>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    DCMPL("DD>I", ARITHMETIC, "r = a > b ? 1 : a == b ? 0 : -1"),
    DCMPG("DD>I", ARITHMETIC, "r = a < b ? -1 : a == b ? 0 : 1"),
    IALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    LALOAD("LI>J", MEMORY, "r = a[b]", THROWS, READS),
    FALOAD("LI>F", MEMORY, "r = a[b]", THROWS, READS),
    DALOAD("LI>D", MEMORY, "r = a[b]", THROWS, READS),
    AALOAD("LI>L", MEMORY, "r = a[b]", THROWS, READS),
    BALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    CALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    SALOAD("LI>I", MEMORY, "r = a[b]", THROWS, READS),
    IASTORE("LII>V", MEMORY, "a[b] = c", THROWS, WRITES),
    LASTORE("LIJ>V", MEMORY, "a[b] = c", THROWS, WRITES),
    FASTORE("LIF>V", MEMORY, "a[b] = c", THROWS, WRITES),
    DASTORE("LID>V", MEMORY, "a[b] = c", THROWS, WRITES),
    AASTORE("LIL>V", MEMORY, "a[b] = c", THROWS, WRITES),
    BASTORE("LII>V", MEMORY, "a[b] = (byte or boolean) c", THROWS, WRITES),
    CASTORE("LII>V", MEMORY, "a[b] = (char) c", THROWS, WRITES),
    SASTORE("LII>V", MEMORY, "a[b] = (short) c", THROWS, WRITES),
    ARRAYLENGTH("L>I", MEMORY, "r = a.length", THROWS),
    GETSTATIC("*", MEMORY, "r = field", LINKS, INITIALISES, READS),
    PUTSTATIC("*", MEMORY, "field = a, narrowed to its type", LINKS, INITIALISES, WRITES),
    GETFIELD("*", MEMORY, "r = a.field", THROWS, LINKS, READS),
    PUTFIELD("*", MEMORY, "a.field = b, narrowed to its type", THROWS, LINKS, WRITES),
    NEW(">L", MEMORY, "r = a new instance of class, not yet constructed", LINKS, INITIALISES, ALLOCATES),
    NEWARRAY("I>L", MEMORY, "r = a new array of primitives of class, of length a", THROWS, ALLOCATES),
    ANEWARRAY("I>L", MEMORY, "r = a new array of references of class, of length a", THROWS, LINKS, ALLOCATES),
    MULTIANEWARRAY("*", MEMORY, "r = a new array of class, of lengths a, b, ...", THROWS, LINKS, ALLOCATES),
    CHECKCAST("L>L", MEMORY, "r = (class) a", THROWS, LINKS),
    INSTANCEOF("L>I", MEMORY, "r = a instanceof class ? 1 : 0", LINKS),
    MONITORENTER("L>V", MEMORY, "lock a", THROWS, SYNCHRONISES),
    MONITOREXIT("L>V", MEMORY, "unlock a", THROWS, SYNCHRONISES),
    NULL_CHECK("L>V", MEMORY, "throw NullPointerException if a == null", THROWS),
    INITIALISE(">V", MEMORY, "initialise class, or the class that declares the static member", LINKS, INITIALISES),
    INVOKEVIRTUAL("*", CALL, "r = a.method(b, ...), selected by the class of a", THROWS, LINKS, CALLS),
    INVOKESPECIAL("*", CALL, "r = a.method(b, ...), bound when linked", THROWS, LINKS, CALLS),
    INVOKESTATIC("*", CALL, "r = method(a, ...)", LINKS, INITIALISES, CALLS),
    INVOKEINTERFACE("*", CALL, "r = a.method(b, ...), selected by the class of a", THROWS, LINKS, CALLS),
    INVOKEDYNAMIC("*", CALL, "r = site(a, ...)", LINKS, CALLS),
    CATCH(">L", BRANCH, "r = the exception that led here; first in every handler", CONTROLS),
    GOTO(">V", BRANCH, "jump", CONTROLS),
    IF_IEQ("II>V", BRANCH, "branch if a == b", CONTROLS),
    IF_INE("II>V", BRANCH, "branch if a != b", CONTROLS),
    IF_ILT("II>V", BRANCH, "branch if a < b", CONTROLS),
    IF_IGE("II>V", BRANCH, "branch if a >= b", CONTROLS),
    IF_IGT("II>V", BRANCH, "branch if a > b", CONTROLS),
    IF_ILE("II>V", BRANCH, "branch if a <= b", CONTROLS),
    IF_LEQ("JJ>V", BRANCH, "branch if a == b", CONTROLS),
    IF_LNE("JJ>V", BRANCH, "branch if a != b", CONTROLS),
    IF_LLT("JJ>V", BRANCH, "branch if a < b", CONTROLS),
    IF_LGE("JJ>V", BRANCH, "branch if a >= b", CONTROLS),
    IF_LGT("JJ>V", BRANCH, "branch if a > b", CONTROLS),
    IF_LLE("JJ>V", BRANCH, "branch if a <= b", CONTROLS),
    IF_FEQ("FF>V", BRANCH, "branch if a == b", CONTROLS),
    IF_FNE("FF>V", BRANCH, "branch if a != b", CONTROLS),
    IF_FLT("FF>V", BRANCH, "branch if a < b", CONTROLS),
    IF_FNLT("FF>V", BRANCH, "branch if !(a < b)", CONTROLS),
    IF_FLE("FF>V", BRANCH, "branch if a <= b", CONTROLS),
    IF_FNLE("FF>V", BRANCH, "branch if !(a <= b)", CONTROLS),
    IF_DEQ("DD>V", BRANCH, "branch if a == b", CONTROLS),
    IF_DNE("DD>V", BRANCH, "branch if a != b", CONTROLS),
    IF_DLT("DD>V", BRANCH, "branch if a < b", CONTROLS),
    IF_DNLT("DD>V", BRANCH, "branch if !(a < b)", CONTROLS),
    IF_DLE("DD>V", BRANCH, "branch if a <= b", CONTROLS),
    IF_DNLE("DD>V", BRANCH, "branch if !(a <= b)", CONTROLS),
    IF_AEQ("LL>V", BRANCH, "branch if a == b", CONTROLS),
    IF_ANE("LL>V", BRANCH, "branch if a != b", CONTROLS),
    IF_SELECTS("L>V", BRANCH, "branch if a != null and the call on a would select the method", CONTROLS),
    IF_NOT_SELECTS("L>V", BRANCH, "branch unless a != null and the call on a would select the method", CONTROLS),
    SWITCH("I>V", BRANCH, "jump to the case whose key is a, or else to the default", CONTROLS),
    RETURN("*", CALL, "return a, narrowed to the return type, or nothing", CONTROLS),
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
