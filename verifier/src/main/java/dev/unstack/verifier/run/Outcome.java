package dev.unstack.verifier.run;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.run.conditions.Cause;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What came of one run. Its ending, its output and its changes to files are compared; the rest tells of the run.
 *
 * @param detail see each {@link Ending}
 * @param output the standard output of a program, or the text of what a method returned or threw
 * @param errors the standard error of a program, or the stack trace of a contender's failure
 * @param measurement its figures, if it was counted and ran to its end
 * @param code the code that it ran most, if that was asked for
 * @param noticed what it consulted that no specification fixes, if it ran under conditions that can tell
 * @param files what it did to the files, if it had a view of its own
 */
public record Outcome(
        Ending ending,
        String detail,
        Output output,
        Output errors,
        Duration time,
        Measurement measurement,
        List<CodeListing> code,
        Set<Cause> noticed,
        FileEffects files) {
    /** The status of a run that did not end by itself: EX_SOFTWARE of sysexits.h. */
    static final int STOPPED = 70;

    private static final String INVALID_IR = "invalid IR after ";

    public static Outcome of(Ending ending, String detail) {
        return new Outcome(
                ending,
                detail,
                Output.NONE,
                Output.NONE,
                Duration.ZERO,
                Measurement.NONE,
                List.of(),
                Set.of(),
                FileEffects.NONE);
    }

    public static Outcome exited(int status) {
        return of(Ending.EXITED, String.valueOf(status));
    }

    /** An array is compared by its elements, and anything else by its {@code toString}. */
    public static Outcome returned(@Nullable Object value) {
        String bracketed = Arrays.deepToString(new Object[] {value});
        return of(Ending.RETURNED, "").printing(Output.of(bracketed.substring(1, bracketed.length() - 1)), Output.NONE);
    }

    static Outcome threw(Throwable thrown) {
        return of(Ending.THREW, thrown.getClass().getName())
                .printing(Output.of(String.valueOf(thrown.getMessage())), Output.NONE);
    }

    public static Outcome outOfTime(Duration limit) {
        BigDecimal seconds = BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros();
        return of(Ending.OUT_OF_TIME, seconds.toPlainString() + " s").taking(limit);
    }

    /** The detail leaves out the message, so that it is the same for every program that meets the same fault. */
    static Outcome failed(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof InvalidIrException && failure instanceof TranslationException translation) {
            // The checker's own stack trace would tell the author of the pass nothing.
            return of(Ending.FAILED, INVALID_IR + translation.stage())
                    .printing(Output.NONE, Output.of(String.valueOf(cause.getMessage())));
        }
        String place = Arrays.stream(cause.getStackTrace())
                .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.objectweb|org\\.eclipse)\\..*"))
                .findFirst()
                .map(frame -> " in " + frame.getClassName() + "." + frame.getMethodName())
                .orElse("");
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return of(Ending.FAILED, cause.getClass().getSimpleName() + place)
                .printing(Output.NONE, Output.of(trace.toString()));
    }

    /** This outcome with what the program printed. A failure keeps its stack trace. */
    public Outcome printing(Output newOutput, Output newErrors) {
        Output kept = errors.size() > 0 ? errors : newErrors;
        return new Outcome(ending, detail, newOutput, kept, time, measurement, code, noticed, files);
    }

    /** This outcome as if the program had printed something else. */
    public Outcome withStreams(Output newOutput, Output newErrors) {
        return new Outcome(ending, detail, newOutput, newErrors, time, measurement, code, noticed, files);
    }

    public Outcome taking(Duration newTime) {
        return new Outcome(ending, detail, output, errors, newTime, measurement, code, noticed, files);
    }

    Outcome measuring(Measurement figures, List<CodeListing> busiest) {
        return new Outcome(ending, detail, output, errors, time, figures, busiest, noticed, files);
    }

    public Outcome noticing(Set<Cause> causes) {
        return new Outcome(ending, detail, output, errors, time, measurement, code, causes, files);
    }

    Outcome leaving(FileEffects effects) {
        return new Outcome(ending, detail, output, errors, time, measurement, code, noticed, effects);
    }

    public boolean agreesWith(Outcome other) {
        return endsLike(other)
                && output.equals(other.output)
                && errors.equals(other.errors)
                && files.changes().equals(other.files.changes());
    }

    public boolean endsLike(Outcome other) {
        return ending == other.ending && (isAtLimit() || detail.equals(other.detail));
    }

    /** Whether the program ran to its own end. */
    public boolean isComplete() {
        return ending == Ending.RETURNED || ending == Ending.THREW || ending == Ending.EXITED;
    }

    /** Whether the checker has refused what a pass left. Its message is then the errors. */
    public boolean isInvalidIr() {
        return ending == Ending.FAILED && detail.startsWith(INVALID_IR);
    }

    public boolean isAtLimit() {
        return ending == Ending.OUT_OF_STEPS || ending == Ending.OUT_OF_TIME;
    }

    /** The status that a process would have ended with. */
    public int exitStatus() {
        return switch (ending) {
            case EXITED -> Integer.parseInt(detail);
            case RETURNED -> 0;
            case THREW, NOT_STARTED -> 1;
            case FAILED, OUT_OF_STEPS, OUT_OF_TIME, UNSUPPORTED -> STOPPED;
        };
    }

    /** The instructions that were executed, or 0 if they were not all counted. */
    public long steps() {
        return measurement.isPartial() ? 0 : measurement.total().instructions();
    }

    /** Where the contender failed, or nothing if it did not. */
    public List<String> stackTrace() {
        return ending == Ending.FAILED
                ? errors.text().replace("\t", "  ").lines().toList()
                : List.of();
    }

    /** How the run ended, as the rest of a sentence that starts with the contender's name. */
    public String summary() {
        return switch (ending) {
            case RETURNED -> "returns";
            case THREW -> "throws " + detail;
            case EXITED -> "exits with status " + detail;
            case NOT_STARTED -> "refuses to start: " + detail;
            case FAILED -> "fails with " + detail;
            case OUT_OF_STEPS -> "runs out of steps";
            case OUT_OF_TIME -> "did not end within " + detail;
            case UNSUPPORTED -> "gives up: " + detail;
        };
    }
}
