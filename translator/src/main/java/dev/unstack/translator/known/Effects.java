package dev.unstack.translator.known;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Narrows down the effects that an opcode may have to those that one instruction does have. A {@code getfield} may
 * fail to link or be volatile, for example, but this one is known to name a plain field.
 */
public final class Effects {
    private final Function function;
    private final Linkage linkage;

    /** By an instruction's id, the field that it was found to name. Many passes ask, each several times. */
    private @Nullable FieldInfo[] plainFields = {};

    public Effects(Function function, Linkage linkage) {
        this.function = function;
        this.linkage = linkage;
    }

    /** The field that an instruction reads or writes, or null if that is volatile or might not resolve. */
    public @Nullable FieldInfo plainField(Instruction access) {
        int id = access.id();
        if (id >= plainFields.length) {
            plainFields = Arrays.copyOf(plainFields, Math.max(function.variableLimit(), 2 * plainFields.length));
        }
        if (plainFields[id] == null) {
            Linkage.Resolved resolved = linkage.memberOf(access);
            if (resolved != null && resolved.member() instanceof FieldInfo field && !field.isVolatile()) {
                plainFields[id] = field;
            }
        }
        return plainFields[id];
    }

    /**
     * The static final field that an instruction reads, if it cannot change while this function runs; else null. Once
     * a read completes, the class's initialiser has ended, or else waits further down this thread's stack.
     */
    public @Nullable FieldInfo stableField(Instruction read) {
        FieldInfo field =
                read.opcode() == Opcode.GETSTATIC && !function.method().isClassInitialiser() ? plainField(read) : null;
        return field != null && linkage.classes().isWrittenOnce(field) ? field : null;
    }

    /** The number that an instruction reads from a static final field of an initialised class, or null. */
    public @Nullable Literal constantReadBy(Instruction read) {
        FieldInfo field = read.type() == ValueType.REFERENCE ? null : stableField(read);
        Constant value = field == null ? null : linkage.hierarchy().staticValue(field);
        return value == null ? null : Literal.of(value);
    }

    /** The class that an instruction with the effect {@link Effect#INITIALISES} initialises, or null if unknown. */
    public @Nullable KnownClass classInitialisedBy(Instruction instruction) {
        if (instruction.symbol() instanceof Symbol.OfClass) {
            KnownClass named = linkage.classOf(instruction);
            return named == null
                            || (instruction.opcode() == Opcode.NEW
                                    && named.file().isAbstract())
                    ? null
                    : named;
        }
        Linkage.Resolved resolved = linkage.memberOf(instruction);
        return resolved == null ? null : resolved.declarer();
    }

    /**
     * Whether initialising a class does nothing, anywhere in this function. That holds for the class of a static
     * method, but not of an instance method: an instance can outlive an initialiser that fails.
     */
    boolean isSettled(@Nullable KnownClass type) {
        MethodInfo method = function.method();
        return type != null
                && ((method.isStatic() && method.owner() == type.file())
                        || linkage.classes().isSettled(type));
    }

    /** Whether an instruction may run other code or order memory, so that nothing read before it can be trusted. */
    public boolean isBarrier(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        return switch (opcode) {
            case GETFIELD, PUTFIELD -> plainField(instruction) == null;
            case GETSTATIC, PUTSTATIC -> plainField(instruction) == null || mayInitialise(instruction);
            case NEW, INITIALISE -> mayInitialise(instruction);
            case LDC -> !(instruction.symbol().constant() instanceof Constant.OfClass);
            case INVOKESTATIC, INVOKEVIRTUAL -> !QuietCalls.includes(instruction);
            default -> opcode.has(Effect.CALLS) || opcode.has(Effect.SYNCHRONISES);
        };
    }

    private boolean mayInitialise(Instruction instruction) {
        return !isSettled(classInitialisedBy(instruction));
    }

    /** Whether an instruction does nothing but give a result, provided that its first operand is not null. */
    public boolean onlyReads(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ARRAYLENGTH -> true;
            case GETFIELD, GETSTATIC -> !isBarrier(instruction);
            case INSTANCEOF -> linkage.resolvesClass(instruction);
            default -> instruction.isPure();
        };
    }

    /**
     * Whether a read or a guard fits its operand's declared type. Below a guard, the operand may have a narrower one.
     */
    public boolean isTypeSafeAnywhere(Instruction read) {
        if (read.opcode() == Opcode.ARRAYLENGTH) {
            return Definitions.isArray(read.operand(0));
        }
        return suits(Definitions.classOf(read.operand(0), linkage), read);
    }

    /** Whether a field access or a guard may be given any instance of a class. A guard tests an interface itself. */
    boolean suits(@Nullable KnownClass type, Instruction use) {
        if (use.symbol() instanceof Symbol.Selection guard) {
            KnownClass named = linkage.classes()
                    .namedIn(Linkage.userOf(use), guard.method().owner());
            return named != null && (named.isInterface() || (type != null && type.isSubtypeOf(named)));
        }
        Linkage.Resolved field = linkage.memberOf(use);
        return type != null && field != null && type.isSubtypeOf(field.declarer());
    }

    /** The class that an object is an instance of once it has passed a cast, a type test or a guard. */
    public @Nullable KnownClass classProvedBy(Instruction test) {
        return test.symbol() instanceof Symbol.Selection guard
                ? linkage.classes()
                        .namedIn(Linkage.userOf(test), guard.selected().owner())
                : linkage.classOf(test);
    }

    /** Whether an instruction throws if its first operand is null. */
    public static boolean dereferences(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        return opcode.has(Effect.THROWS)
                && opcode != Opcode.CHECKCAST
                && instruction.operand(0).type() == ValueType.REFERENCE;
    }
}
