package dev.unstack.translator.code;

import dev.unstack.translator.ir.Origin;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the exception table. The first that covers the instruction and matches the exception is taken.
 *
 * @param start the index of the first instruction covered
 * @param end the index after the last one
 * @param catchType the internal name of the class caught, or null for all
 * @param origin the start of the handler's bytecode, in whose class the name resolves
 * @param target the index of the instruction to go on at
 * @param register the register that receives the exception on the way
 */
public record RegisterHandler(int start, int end, @Nullable String catchType, Origin origin, int target, int register) {
    RegisterHandler with(int newStart, int newEnd, int newTarget) {
        return new RegisterHandler(newStart, newEnd, catchType, origin, newTarget, register);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RegisterHandler that
                && start == that.start
                && end == that.end
                && target == that.target
                && register == that.register
                && Objects.equals(catchType, that.catchType)
                && Objects.equals(origin, that.origin);
    }

    @Override
    public int hashCode() {
        return 31 * start + target;
    }
}
