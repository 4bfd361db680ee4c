package dev.unstack.verifier.compare;

import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Judge} made of one program.
 *
 * @param reason a sentence that explains the verdict
 * @param outcomes what each contender did, the stack interpreter first; one that was never started is missing
 * @param difference where the outcomes first part, or null if they do not or a run was cut short
 */
public record Judgement(
        Verdict verdict,
        String reason,
        Map<Contender, Outcome> outcomes,
        @Nullable Difference difference) {
    /** What the stack interpreter did. */
    public Outcome reference() {
        return outcomes.values().iterator().next();
    }

    /** The two contenders that best show the fault, or null unless the verdict is that they differ. */
    public @Nullable Dispute dispute() {
        return verdict == Verdict.DIFFER ? Dispute.among(outcomes) : null;
    }

    /** Says who agrees with whom. */
    public String camps() {
        return Camps.of(outcomes).describe(Contender::name);
    }

    /** The figures of the machines that were counted. */
    public Tradeoff tradeoff(List<Contender> contenders, Encoding encoding) {
        Map<String, Measurement> byMachine = new LinkedHashMap<>();
        for (Contender contender : contenders) {
            Outcome outcome = outcomes.get(contender);
            if (contender instanceof OwnEngine engine && engine.encoding() != null) {
                byMachine.put(engine.key(), outcome == null ? Measurement.NONE : outcome.measurement());
            }
        }
        return new Tradeoff(encoding, byMachine);
    }
}
