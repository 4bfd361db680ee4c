package dev.unstack.verifier.compare.diagnose;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;

/**
 * The run of a pass that makes the difference: the engines agree when the pipeline stops just before it.
 *
 * @param passIndex its place in the pipeline, from 0, since one pass may run several times
 * @param before the method's IR as the pass found it
 * @param after the method's IR as the pass left it
 */
public record Culprit(MethodId method, String pass, int passIndex, String before, String after) {
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("At fault: pass " + pass + " (number " + (passIndex + 1) + " of the pipeline) in " + method);
        lines.addAll(List.of("", "IR before " + pass));
        before.lines().forEach(line -> lines.add("  " + line));
        lines.addAll(List.of("", "IR after " + pass));
        after.lines().forEach(line -> lines.add("  " + line));
        return lines;
    }
}
