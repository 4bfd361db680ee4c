package dev.unstack.verifier.compare;

import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.conditions.Cause;
import dev.unstack.verifier.run.conditions.Conditions;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Judge} made of one program.
 *
 * @param reason a sentence that explains the verdict
 * @param outcomes what each contender did, the stack interpreter first; one that was never started is missing
 * @param difference where the outcomes first part, or null if they do not or a run was cut short
 * @param conditions those under which the outcomes came about
 */
public record Judgement(
        Verdict verdict,
        String reason,
        Map<Contender, Outcome> outcomes,
        @Nullable Difference difference,
        Conditions conditions) {
    Judgement(Verdict verdict, String reason, Map<Contender, Outcome> outcomes, @Nullable Difference difference) {
        this(verdict, reason, outcomes, difference, Conditions.NATURAL);
    }

    Judgement under(Conditions others) {
        return new Judgement(verdict, reason, outcomes, difference, others);
    }

    Judgement because(String otherReason) {
        return new Judgement(verdict, otherReason, outcomes, difference, conditions);
    }

    Judgement inconclusive(String why) {
        return new Judgement(Verdict.INCONCLUSIVE, why, outcomes, difference, conditions);
    }

    /** A runner on which these outcomes come again, for diagnosis and shrinking. */
    public Runner conditioned(Runner runner) {
        return conditions.isNatural() ? runner : runner.under(conditions).orElse(runner);
    }

    Outcome outcomeOf(Contender contender) {
        return Objects.requireNonNull(outcomes.get(contender));
    }

    /** What all the runs consulted that no specification fixes. An engine consults some such things for itself. */
    Set<Cause> noticed() {
        Set<Cause> common = EnumSet.allOf(Cause.class);
        outcomes.values().forEach(outcome -> common.retainAll(outcome.noticed()));
        return common;
    }

    /** What the stack interpreter did. */
    public Outcome reference() {
        return outcomes.values().iterator().next();
    }

    /** The two contenders that best show the fault, or null unless the verdict is that they differ. */
    public @Nullable DifferingPair differingPair() {
        return verdict == Verdict.DIFFER ? DifferingPair.among(outcomes) : null;
    }

    /** Says who agrees with whom. */
    public String groups() {
        return OutcomeGroups.of(outcomes).describe(Contender::name);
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
