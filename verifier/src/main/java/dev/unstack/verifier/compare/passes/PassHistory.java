package dev.unstack.verifier.compare.passes;

import dev.unstack.translator.ir.Origin;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One method's IR as it was lifted and after each pass. A value or a block keeps its name from stage to stage, so a
 * line that a pass has left alone is the same line.
 *
 * @param lines each line that any stage has, once
 */
public record PassHistory(MethodId method, List<Line> lines, List<Stage> stages) {
    /**
     * A line of IR.
     *
     * @param place the bytecode that it stems from, by {@link #placeOf}; null for a label
     */
    public record Line(String text, @Nullable String place) {}

    /**
     * The method when the pipeline stops after a pass.
     *
     * @param lines the indexes of its lines, in order; null if they are those of the stage before
     * @param executed by their place, the instructions executed in this code; null if they were not counted
     */
    public record Stage(
            String pass,
            @Nullable List<Integer> lines,
            @Nullable Map<String, Long> executed) {}

    /** Names a bytecode within one method's code, where each inlined call has places of its own. */
    static String placeOf(Origin origin) {
        Origin caller = origin.caller();
        return caller == null
                ? String.valueOf(origin.offset())
                : placeOf(caller) + " " + origin.method().name() + " " + origin.offset();
    }
}
