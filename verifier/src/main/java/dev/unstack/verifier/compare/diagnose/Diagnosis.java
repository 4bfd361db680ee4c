package dev.unstack.verifier.compare.diagnose;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the cause of a difference. It is plain data, which can be saved as JSON.
 *
 * @param divergence where the two interpreters first part, or null if they do not
 * @param culprit the pass at fault, or null if no pass is
 * @param miscompiled the method whose compiled code is at fault, or null if the JIT is not
 * @param notes sentences that say why any of these is missing, and what that leaves to suspect
 * @param change where two versions of the program part, or null if only one was run
 */
public record Diagnosis(
        @Nullable Divergence divergence,
        @Nullable Culprit culprit,
        @Nullable MethodId miscompiled,
        List<String> notes,
        @Nullable Change change) {
    /** The diagnosis of a difference between engines. */
    public Diagnosis(
            @Nullable Divergence divergence,
            @Nullable Culprit culprit,
            @Nullable MethodId miscompiled,
            List<String> notes) {
        this(divergence, culprit, miscompiled, notes, null);
    }

    /** A diagnosis that has nothing to offer but a reason. */
    public static Diagnosis none(String reason) {
        return new Diagnosis(null, null, null, List.of(reason));
    }

    /** The method that is most to be suspected, if any is. */
    public @Nullable MethodId method() {
        if (miscompiled != null) {
            return miscompiled;
        } else if (culprit != null) {
            return culprit.method();
        } else if (change != null) {
            return change.method();
        }
        Event event = divergence == null ? null : divergence.stack();
        return event == null ? null : event.method();
    }

    /** The diagnosis as it is shown to a person. Names in it come from the program, and are not escaped. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(notes);
        if (divergence != null) {
            addParagraph(divergence.lines(), lines);
        }
        if (culprit != null) {
            addParagraph(culprit.lines(), lines);
        }
        if (change != null) {
            addParagraph(change.lines(), lines);
        }
        return lines;
    }

    private static void addParagraph(List<String> paragraph, List<String> lines) {
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.addAll(paragraph);
    }
}
