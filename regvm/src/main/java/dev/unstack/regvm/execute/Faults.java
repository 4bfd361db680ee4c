package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.LinkErrors;
import dev.unstack.regvm.link.RuntimeField;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The checks that instructions make, and the exceptions that they throw, with the messages of HotSpot. */
public final class Faults {
    private Faults() {}

    /** The operand of a frame's instruction, unless it is null. */
    public static Object requireNonNull(Frame frame, @Nullable Object operand) {
        if (operand == null) {
            throw new NullPointerException(frame.code().nullMessage(frame.index()));
        }
        return operand;
    }

    public static void checkDivisor(long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }

    public static void checkLength(int length) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
    }

    /** Checks an array access; the value is null unless a reference is stored. */
    public static void checkElement(Frame frame, @Nullable Object operand, int index, @Nullable Object value) {
        Object array = requireNonNull(frame, operand);
        if (!array.getClass().isArray()) {
            return;
        }
        int length = Array.getLength(array);
        if (index < 0 || index >= length) {
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        } else if (value != null && !array.getClass().getComponentType().isInstance(value)) {
            throw new ArrayStoreException(value.getClass().getName());
        }
    }

    public static void checkCast(@Nullable Object value, Class<?> type) {
        if (value != null && !type.isInstance(value)) {
            Class<?> actual = value.getClass();
            throw new ClassCastException("class " + actual.getName() + " cannot be cast to class " + type.getName()
                    + " (" + LinkErrors.whereAre(actual, type) + ")");
        }
    }

    /** Stops the program unless a field {@link RuntimeField#fits} the access. */
    public static void requireFit(Frame frame, RuntimeField field, Object holder, @Nullable Object value) {
        if (!field.fits(holder, value)) {
            var fault = new IllegalStateException("ill-typed access to " + field + " in " + frame.method());
            throw frame.stack.vm.process().stop(Exit.Ending.FAILED, fault);
        }
    }
}
