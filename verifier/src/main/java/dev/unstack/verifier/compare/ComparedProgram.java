package dev.unstack.verifier.compare;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.compare.passes.PassStudy;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.files.Change;
import dev.unstack.verifier.run.files.Escape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that the command {@code compare} has found out about one program.
 *
 * @param diagnosis what is known of the cause, if the contenders differ
 * @param tradeoff the figures of the machines
 * @param passes what each step of the pipeline does, if that was asked for
 * @param timings warmed-up times by contender's key, if they were asked for
 * @param traces steps of the two interpreters by their keys, if they were asked for
 * @param files the changes of the run that the files are left as
 * @param escapes what the program used that no view of the files covers
 */
public record ComparedProgram(
        Program program,
        ComparisonOptions options,
        Judgement judgement,
        @Nullable Diagnosis diagnosis,
        Tradeoff tradeoff,
        PassStudy passes,
        Map<String, Timing> timings,
        Map<String, Trace> traces,
        List<Change> files,
        Set<Escape> escapes) {
    /** The figures after each step of the pipeline. */
    public List<PipelineStep> steps() {
        return passes.steps();
    }

    /** What the contender with this key did, or null if it was never started. */
    public @Nullable Outcome outcome(String key) {
        for (Map.Entry<Contender, Outcome> run : judgement.outcomes().entrySet()) {
            if (run.getKey().key().equals(key)) {
                return run.getValue();
            }
        }
        return null;
    }

    /** With the traces, the code that the register VM ran most. */
    public List<CodeListing> registerCode() {
        Outcome register = outcome(Machine.REGISTER.name());
        return register == null ? List.of() : register.code();
    }

    /** Whether only a method was to be counted, and the program ran to its end without entering it. */
    public boolean missedItsRegion() {
        Outcome reference = judgement.reference();
        return options.counting().within() != null
                && reference.isComplete()
                && reference.measurement().methods().isEmpty();
    }
}
