package dev.unstack.verifier.compare.diagnose;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something that one engine did, and that the other has to do as well.
 *
 * @param target the method called or left, the field or kind of array written, or the class thrown
 * @param values the arguments, the result, or the index and the value written
 * @param method the method that holds the bytecode, even if that was inlined into another
 * @param line the source line, or -1 if it is unknown
 * @param offset the offset of the bytecode in {@code method}
 * @param instruction the text of the bytecode or of the register instruction
 * @param running the method whose frame was running
 * @param position where in {@code running} it was: a bytecode offset, or the index of a register instruction
 * @param step how many instructions the engine had executed on this thread before this one
 */
public record Event(
        Kind kind,
        String target,
        List<String> values,
        MethodId method,
        @Nullable String sourceFile,
        int line,
        int offset,
        String instruction,
        MethodId running,
        int position,
        long step) {

    /** The four things that are compared. */
    public enum Kind {
        CALL,
        RETURN,
        WRITE,
        THROW;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What happened, such as {@code returns 3}. */
    public String action() {
        String all = String.join(", ", values);
        return switch (kind) {
            case CALL -> "calls " + target + "(" + all + ")";
            case RETURN -> values.isEmpty() ? "returns" : "returns " + all;
            case WRITE ->
                values.size() == 2
                        ? "writes " + values.get(1) + " to element " + values.get(0) + " of " + target
                        : "writes " + all + " to " + target;
            case THROW -> "throws " + target;
        };
    }

    /** Where it happened: the method, the source line and the bytecode offset. */
    public String place() {
        String source = line < 0 ? "" : sourceFile == null ? ", line " + line : ", " + sourceFile + ":" + line;
        return method + source + ", offset " + offset + (running.equals(method) ? "" : ", inlined into " + running);
    }
}
