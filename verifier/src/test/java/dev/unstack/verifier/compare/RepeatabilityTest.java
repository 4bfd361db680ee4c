package dev.unstack.verifier.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.conditions.Cause;
import dev.unstack.verifier.run.conditions.Conditions;
import dev.unstack.verifier.run.conditions.Variation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rule, on programs that are only played. The conformance tests run real ones. */
class RepeatabilityTest {
    private static final Contender REGISTER = OwnEngine.register(TranslationOptions.at(Level.O1));
    private static final List<Contender> CONTENDERS = List.of(OwnEngine.STACK, REGISTER, HostJvm.current());
    private static final Outcome ENDLESS = Outcome.of(Ending.OUT_OF_TIME, "30 s");

    private int runs;

    /** The script gives an outcome, or a value to return. */
    private record Played(BiFunction<Contender, Conditions, Object> script, Set<Cause> noticed, Conditions conditions)
            implements Runner {
        @Override
        public Outcome run(Contender contender, Limits limits) {
            Object result = script.apply(contender, conditions);
            return (result instanceof Outcome outcome ? outcome : Outcome.returned(result)).noticing(noticed);
        }

        @Override
        public Optional<Runner> under(Conditions others) {
            return Optional.of(new Played(script, noticed, others));
        }
    }

    private static Judgement judge(BiFunction<Contender, Conditions, Object> script, Cause... noticed) {
        return Judge.judge(new Played(script, Set.of(noticed), Conditions.NATURAL), CONTENDERS, Limits.NONE);
    }

    private int time(Conditions conditions) {
        return conditions.isNatural() ? ++runs : 0;
    }

    private static boolean fault(Contender contender) {
        return contender.equals(REGISTER);
    }

    @Test
    void hashesAreLeftAloneIfTheClockExplainsAll() {
        Judgement judgement = judge((contender, conditions) -> time(conditions), Cause.CLOCK);

        assertThat(judgement.verdict()).isEqualTo(Verdict.AGREE);
        assertThat(judgement.conditions()).isEqualTo(Conditions.levelled());
    }

    @Test
    void aFaultBehindTheClockIsShownUnderTheSameClock() {
        Judgement judgement = judge((contender, conditions) -> time(conditions) + "\n" + fault(contender), Cause.CLOCK);

        assertThat(judgement.differingPair().suspect()).isEqualTo(REGISTER);
        assertThat(judgement.difference().place()).endsWith("line 2");
        assertThat(judgement.conditions()).isEqualTo(Conditions.levelled());
    }

    @Test
    void aPlainFaultIsShownUnderNaturalConditions() {
        Judgement judgement = judge((contender, conditions) -> fault(contender));

        assertThat(judgement.verdict()).isEqualTo(Verdict.DIFFER);
        assertThat(judgement.conditions().isNatural()).isTrue();
    }

    @Test
    void aFaultIsFoundBeforeOutputThatVaries() {
        assertThat(judge((contender, conditions) -> fault(contender) + "\n" + ++runs, Cause.RACE)
                        .verdict())
                .isEqualTo(Verdict.DIFFER);
    }

    @Test
    void aFaultNeedNotGoWrongInTheSameWayTwice() {
        assertThat(judge((contender, conditions) -> fault(contender) ? ++runs : 0)
                        .verdict())
                .isEqualTo(Verdict.DIFFER);
    }

    @ParameterizedTest
    @CsvSource({
        "NEW_THREADS_FIRST, race", "NEW_THREADS_LAST, race", "LONGER_WAITS, clock",
        "LARGER_STACK, stack", "LARGER_HEAP, heap", "FEWER_COLLECTIONS, collector"
    })
    void aDifferenceThatGoesWithAVariationIsNamedAfterIt(Variation variation, String word) {
        boolean isRoom = variation.cause() != Cause.RACE;
        Judgement judgement = judge(
                (contender, conditions) -> fault(contender)
                        && conditions.variation() != variation
                        && !(isRoom && conditions.variation() == Variation.MORE_ROOM),
                Cause.RACE,
                Cause.CLOCK);

        assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judgement.reason()).contains(word);
    }

    @Test
    void aProgramThatAlwaysVariesIsNamedAfterWhatItConsults() {
        assertThat(judge((contender, conditions) -> ++runs, Cause.SECURE_RANDOM).reason())
                .contains("random");
        assertThat(judge((contender, conditions) -> ++runs).reason()).contains("outside the program");
    }

    @Test
    void aVariationThatTheProgramCannotOutwaitShowsNothing() {
        Set<Variation> withoutCollections = Set.of(Variation.FEWER_COLLECTIONS, Variation.MORE_ROOM);

        assertThat(judge((contender, conditions) ->
                                withoutCollections.contains(conditions.variation()) ? ENDLESS : fault(contender))
                        .verdict())
                .isEqualTo(Verdict.DIFFER);
    }

    @Test
    void aProgramThatWaitsForAFarDeadlineGetsAFastClock() {
        Judgement judgement = judge(
                (contender, conditions) -> conditions.kind() == Conditions.Kind.LEVELLED ? ENDLESS : time(conditions),
                Cause.CLOCK);

        assertThat(judgement.verdict()).isEqualTo(Verdict.AGREE);
    }

    @Test
    void aProgramThatRefusesOurClockHasNotRun() {
        Outcome refusal = Outcome.of(Ending.THREW, "java.lang.AssertionError");
        Judgement judgement = judge((contender, conditions) -> conditions.isNatural() ? ++runs : refusal, Cause.CLOCK);

        assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judgement.reason()).contains("clock");
    }

    @Test
    void hashesAreVariedIfEqualOnesAreTooSlow() {
        Judgement hashing = judge((contender, conditions) ->
                conditions.hasEqualHashes() ? ENDLESS : contender.key() + conditions.variation());
        Judgement faulty = judge((contender, conditions) -> conditions.hasEqualHashes() ? ENDLESS : fault(contender));

        assertThat(hashing.reason()).contains("identity");
        assertThat(faulty.verdict()).isEqualTo(Verdict.DIFFER);
    }

    @Test
    void withinOneProcessAResultThatRepeatsForAWhileIsNotTrusted() {
        Runner lucky = (contender, limits) -> Outcome.returned(fault(contender) || ++runs > 5);

        assertThat(Judge.judge(lucky, CONTENDERS, Limits.NONE).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }
}
