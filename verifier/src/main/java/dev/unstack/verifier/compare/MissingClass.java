package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads from a run's last words whether it ended for want of a class. */
final class MissingClass {
    /** A bare name follows only if the class is absent, and not if it failed to initialise or has another name. */
    private static final Pattern COMPLAINT = Pattern.compile(
            "java\\.lang\\.(?:NoClassDefFoundError|ClassNotFoundException): ([^\\s:]+)$", Pattern.MULTILINE);

    private MissingClass() {}

    /** The binary name of the class, or null if the run ended otherwise. */
    static @Nullable String thatEnded(Outcome outcome) {
        Matcher complaint = COMPLAINT.matcher(lastWords(outcome));
        return complaint.find() ? complaint.group(1).replace('/', '.') : null;
    }

    private static String lastWords(Outcome outcome) {
        return switch (outcome.ending()) {
            case NOT_STARTED -> outcome.detail();
            case THREW -> outcome.detail() + ": " + outcome.output().text();
            case EXITED -> {
                String errors = lastMessage(outcome.errors());
                if (outcome.exitStatus() == 0) {
                    yield errors.startsWith("Exception in thread ") ? errors : "";
                }
                yield errors + "\n" + lastMessage(outcome.output());
            }
            case RETURNED, FAILED, OUT_OF_STEPS, OUT_OF_TIME, UNSUPPORTED -> "";
        };
    }

    /** The last line, or the whole of the stack trace that ends with it. */
    private static String lastMessage(Output output) {
        List<String> lines = output.ending().stripTrailing().lines().toList();
        int start = lines.size() - 1;
        while (start > 0
                && (lines.get(start).startsWith("\t") || lines.get(start).startsWith("Caused by: "))) {
            start--;
        }
        return String.join("\n", lines.subList(Math.max(0, start), lines.size()));
    }
}
