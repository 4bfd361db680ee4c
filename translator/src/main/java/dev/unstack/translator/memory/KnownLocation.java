package dev.unstack.translator.memory;

import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.Effects;
import org.jspecify.annotations.Nullable;

/**
 * That a field or an array element holds a value.
 *
 * @param access a load or a store that names the location
 * @param load the operation that reads it
 * @param field the field, or null for an element
 * @param object the object or the array, or {@link Literal#NULL} for a static field
 * @param index the index of an element, or {@link Literal#NULL} for a field
 */
public record KnownLocation(
        Instruction access, Opcode load, @Nullable FieldInfo field, Value object, Value index, Value value) {
    /** What is known once an access has completed; null if it is to a field that is volatile or may not resolve. */
    public static @Nullable KnownLocation after(Instruction access, Effects effects) {
        Opcode load = Writes.loadFor(access.opcode());
        boolean isElement = access.symbol() == Symbol.NONE;
        FieldInfo field = isElement ? null : effects.plainField(access);
        if (!isElement && field == null) {
            return null;
        }
        Value object = load == Opcode.GETSTATIC ? Literal.NULL : Definitions.uncast(access.operand(0));
        Value index = isElement ? access.operand(1) : Literal.NULL;
        Value value = access.hasResult() ? access : access.operand(access.operandCount() - 1);
        return new KnownLocation(access, load, field, object, index, value);
    }

    public boolean isSameAs(KnownLocation other) {
        return load == other.load && field == other.field && object.equals(other.object) && index.equals(other.index);
    }

    public boolean mayOverlap(KnownLocation other) {
        if (load != other.load || areDistinctObjects(object, other.object)) {
            return false;
        }
        return field != null
                ? Writes.mayBeSame(
                        access.symbol().field(), other.access.symbol().field())
                : !areDistinctIndices(index, other.index);
    }

    /** What this function allocates is none of its arguments, and none of its other allocations. */
    private static boolean areDistinctObjects(Value first, Value second) {
        return first != second
                && ((isFresh(first) && (isFresh(second) || Definitions.isArgument(second)))
                        || (isFresh(second) && Definitions.isArgument(first)));
    }

    private static boolean isFresh(Value value) {
        return value instanceof Instruction instruction && instruction.opcode().has(Effect.ALLOCATES);
    }

    private static boolean areDistinctIndices(Value first, Value second) {
        return (first instanceof Literal && second instanceof Literal)
                ? !first.equals(second)
                : (isOffsetFrom(first, second) || isOffsetFrom(second, first));
    }

    private static boolean isOffsetFrom(Value index, Value base) {
        return index instanceof Instruction sum
                && (sum.opcode() == Opcode.IADD || sum.opcode() == Opcode.ISUB)
                && sum.operand(0) == base
                && sum.operand(1) instanceof Literal offset
                && offset.asInt() != 0;
    }

    /** Whether a load would give back the value as it is. A byte store may be to booleans, which keep one bit. */
    public boolean holdsValueExactly() {
        return switch (access.opcode()) {
            case PUTFIELD, PUTSTATIC ->
                Definitions.fits(value, access.symbol().field().descriptor().charAt(0));
            case BASTORE -> Definitions.fits(value, 'Z');
            case CASTORE -> Definitions.fits(value, 'C');
            case SASTORE -> Definitions.fits(value, 'S');
            default -> true;
        };
    }
}
