package dev.unstack.verifier.trial;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All that is compared of one run. Two machines agree when their results are equal.
 *
 * @param detail what the ending says more: see each {@link Ending}
 * @param output the standard output of a {@code main} method, or the text of what a method returned or threw
 * @param errors the standard error of a {@code main} method, or the stack trace of an engine's failure
 */
public record Result(Ending ending, String detail, String output, String errors) {
    /** How a run ended. */
    public enum Ending {
        /** The method returned. There is no detail. */
        RETURNED,
        /** The method threw. The detail is the exception's class. */
        THREW,
        /** The program ended. The detail is its exit status. */
        EXITED,
        /** The machine itself failed. The detail says how and where. */
        FAILED,
        /** The run used up its steps. */
        OUT_OF_STEPS,
        /** The run used up its time. It may still be running, as a thread cannot be killed. */
        OUT_OF_TIME,
        /** The run says nothing of the machine. The detail is the reason. */
        UNSUPPORTED
    }

    public static Result of(Ending ending, String detail) {
        return new Result(ending, detail, "", "");
    }

    /** An array is compared by its elements, and anything else by its {@code toString}. */
    static Result returned(@Nullable Object value) {
        String bracketed = Arrays.deepToString(new Object[] {value});
        return new Result(Ending.RETURNED, "", bracketed.substring(1, bracketed.length() - 1), "");
    }

    static Result threw(Throwable thrown) {
        return new Result(Ending.THREW, thrown.getClass().getName(), String.valueOf(thrown.getMessage()), "");
    }

    /** The detail leaves out the message, so that it is the same for every program that meets the same fault. */
    static Result failed(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String place = Arrays.stream(cause.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.objectweb|org\\.eclipse)\\..*"))
                .findFirst()
                .map(frame -> " in " + frame.getClassName() + "." + frame.getMethodName())
                .orElse("");
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return new Result(Ending.FAILED, cause.getClass().getSimpleName() + place, "", trace.toString());
    }

    /** Whether the program ran to its own end. */
    public boolean isComplete() {
        return ending == Ending.RETURNED || ending == Ending.THREW || ending == Ending.EXITED;
    }

    /** Where the machine failed, or nothing if it did not. */
    public List<String> stackTrace() {
        return ending == Ending.FAILED ? errors.replace("\t", "  ").lines().toList() : List.of();
    }

    public boolean endsLike(Result other) {
        return ending == other.ending && detail.equals(other.detail);
    }

    /** How the run ended, as the rest of a sentence that starts with the machine's name. */
    public String summary() {
        return switch (ending) {
            case RETURNED -> "returns";
            case THREW -> "throws " + detail;
            case EXITED -> "exits with status " + detail;
            case FAILED -> "fails with " + detail;
            case OUT_OF_STEPS, OUT_OF_TIME ->
                "runs " + ending.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            case UNSUPPORTED -> "gives up: " + detail;
        };
    }

    /** The first thing that this result has and another lacks, as the rest of such a sentence. */
    public String contrastWith(Result other) {
        if (!endsLike(other)) {
            return summary();
        } else if (!output.equals(other.output)) {
            return firstOtherLine(output, other.output, ending == Ending.EXITED ? "standard output" : "its result");
        }
        return firstOtherLine(errors, other.errors, "standard error");
    }

    private static String firstOtherLine(String text, String otherText, String where) {
        List<String> lines = List.of(text.split("\n", -1));
        int index = Arrays.mismatch(lines.toArray(), otherText.split("\n", -1));
        boolean isPastEnd = index < 0 || index >= lines.size() || (index == lines.size() - 1 && text.endsWith("\n"));
        return "has " + (isPastEnd ? "nothing" : '"' + lines.get(index) + '"') + " in line " + (index + 1) + " of "
                + where;
    }
}
