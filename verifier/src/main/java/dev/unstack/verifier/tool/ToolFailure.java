package dev.unstack.verifier.tool;

import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from what a tool printed how it failed, in words that are the same for every program that meets the fault. */
final class ToolFailure {
    /** The head of a stack trace, and its frames. A message may take several lines. */
    private static final Pattern TRACE = Pattern.compile(
            "(?m)^(?:Exception in thread \"[^\"]*\" |Caused by: )?(?:[\\w$]++\\.)++([\\w$]++)(?::.*)?\\R"
                    + "(?:(?!\\s+at |Caused by: ).*\\R){0,200}?((?:\\s+at .*\\R?)++)");

    private static final Pattern OWN_FRAME =
            Pattern.compile("at (?!java\\.|jdk\\.|sun\\.)(?:[^\\s/]*/)*([\\w$.<>]+)\\(");
    private static final Pattern COMPLAINT = Pattern.compile("(?im)^.*?(?:error|exception|fail).*$");
    private static final int LONGEST_DETAIL = 100;
    private static final int CHARACTERS_KEPT = 20_000;

    private ToolFailure() {}

    /** The outcome of a tool that ended badly, as that of the contender which had nothing to run. */
    static Outcome of(Outcome run) {
        String printed = lastWords(run);
        return because(run.isAtLimit() ? Batches.HANG : causeIn(printed, run.exitStatus()), run);
    }

    static Outcome because(String detail, Outcome run) {
        String printed = lastWords(run) + (run.isAtLimit() ? "\n(it " + run.summary() + ")" : "");
        return Outcome.of(Ending.FAILED, detail).printing(Output.NONE, Output.of(printed.strip()));
    }

    private static String lastWords(Outcome run) {
        String printed = run.errors().ending();
        return printed.length() <= CHARACTERS_KEPT
                ? printed
                : printed.substring(0, CHARACTERS_KEPT / 2) + "\n...\n"
                        + printed.substring(printed.length() - CHARACTERS_KEPT / 2);
    }

    private static String causeIn(String printed, int status) {
        Optional<MatchResult> root = TRACE.matcher(printed).results().reduce((outer, cause) -> cause);
        if (root.isPresent()) {
            Matcher frame = OWN_FRAME.matcher(root.get().group(2));
            // A stack overflows in any of the methods that recurse.
            boolean hasPlace = !root.get().group(1).matches("StackOverflowError|OutOfMemoryError") && frame.find();
            return root.get().group(1) + (hasPlace ? " in " + frame.group(1) : "");
        }
        Matcher complaint = COMPLAINT.matcher(printed);
        // Paths, descriptors, quotations and numbers belong to the program.
        String words = complaint.find()
                ? complaint
                        .group()
                        .replaceAll("\\S*[/\\\\]\\S*|\\bp\\d+\\S*|\"[^\"]*\"|'[^']*'|\\d+", "")
                        .replaceAll("\\s+", " ")
                        .strip()
                : "";
        return "exit status " + status
                + (words.isEmpty() ? "" : ": " + words.substring(0, Math.min(words.length(), LONGEST_DETAIL)));
    }

    /** The package that a failure seems to blame: the first named in its complaint, or else the last before that. */
    static Optional<String> blamedBy(Outcome failure, Pattern packages) {
        String printed = failure.errors().text();
        Matcher complaint = COMPLAINT.matcher(printed);
        int start = complaint.find() ? complaint.start() : printed.length();
        return packages.matcher(printed.substring(start))
                .results()
                .findFirst()
                .or(() ->
                        packages.matcher(printed.substring(0, start)).results().reduce((earlier, later) -> later))
                .map(MatchResult::group);
    }
}
