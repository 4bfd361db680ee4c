package dev.unstack.verifier.compare.diagnose;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where two versions of a program part, and the code that makes them.
 *
 * @param thread 0 for the main thread; the others are numbered in the order in which they start to run guest code
 * @param before what the first version did, or null if it had ended
 * @param after what the second did in its place, or null if it had ended. Both are null if no such place was found
 * @param method the method at fault, or null if none was found
 * @param codeBefore its listing in the first version, or null if it has none there
 */
public record Change(
        int thread,
        @Nullable Event before,
        @Nullable Event after,
        @Nullable MethodId method,
        @Nullable String codeBefore,
        @Nullable String codeAfter) {
    List<String> lines() {
        List<String> lines = new ArrayList<>();
        if (before != null || after != null) {
            lines.add(Divergence.heading(thread));
            Divergence.describe("before  ", before, lines);
            Divergence.describe("after   ", after, lines);
        }
        if (method != null) {
            lines.addAll(lines.isEmpty() ? List.of() : List.of(""));
            lines.addAll(List.of("At fault: " + method, "", "Its code before"));
            lines.addAll(Objects.requireNonNullElse(codeBefore, "  none: it is new, or renamed")
                    .lines()
                    .toList());
            lines.addAll(List.of("", "Its code after"));
            lines.addAll(Objects.requireNonNullElse(codeAfter, "  none: it is removed, or renamed")
                    .lines()
                    .toList());
        }
        return lines;
    }
}
