package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.conditions.Cause;
import dev.unstack.verifier.run.conditions.Conditions;
import dev.unstack.verifier.run.conditions.Variation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for something other than a fault that makes two contenders differ. Only their first mismatch counts, so a fault
 * is still found in a program whose later output varies. A cause is given in words that complete "it depends on".
 */
final class CauseSearch {
    private static final List<Variation> SCHEDULES = List.of(Variation.NEW_THREADS_FIRST, Variation.NEW_THREADS_LAST);
    private static final List<Variation> KINDS_OF_ROOM =
            List.of(Variation.LARGER_STACK, Variation.FEWER_COLLECTIONS, Variation.LARGER_HEAP);

    /** A hash order of two keys comes again half of the time, so one repetition is not enough. */
    private static final int REPETITIONS = 8;

    private static final Duration TIME_TO_REPEAT = Duration.ofSeconds(5);

    private final Reruns reruns;
    private final Judgement judgement;
    private final DifferingPair pair;
    private final FirstMismatch mismatch;
    private final List<Contender> parties;
    private final Map<Variation, Map<Contender, Outcome>> runs = new EnumMap<>(Variation.class);

    CauseSearch(Reruns reruns, Judgement judgement) {
        this.reruns = reruns;
        this.judgement = judgement;
        pair = Objects.requireNonNull(judgement.differingPair());
        mismatch = FirstMismatch.among(List.of(pair.expected(), pair.actual()));
        parties = judgement.outcomes().keySet().stream()
                .filter(each -> each.equals(pair.reference()) || each.equals(pair.suspect()))
                .toList();
    }

    /**
     * Varies the order of threads, timeouts, the stack, the heap and the collector.
     *
     * @param more further variations to try first
     * @return the cause, or null if the difference outlasts them all
     */
    @Nullable
    String byVarying(Variation... more) {
        List<Variation> variations = new ArrayList<>(List.of(more));
        if (judgement.noticed().contains(Cause.RACE)) {
            variations.addAll(SCHEDULES);
        }
        if (judgement.noticed().containsAll(List.of(Cause.RACE, Cause.CLOCK))) {
            variations.add(Variation.LONGER_WAITS);
        }
        if (variations.stream().allMatch(this::isOutlasted) && recursIn(run(Variation.MORE_ROOM))) {
            return null;
        }
        variations.addAll(KINDS_OF_ROOM);
        Variation moving = mostMoving(variations);
        if (moving != null) {
            return describe(isChancy() && moving.cause() != Cause.RACE ? Cause.SECURE_RANDOM : moving.cause());
        }
        boolean stands = recursIn(run(Variation.NONE)) && runs.keySet().stream().allMatch(this::isOutlasted);
        return stands ? null : describe(likeliestCause());
    }

    /**
     * The first variation that changes the most parties, or null if none changes any. Only a party that repeats itself
     * can show what a variation does, and even that may have been by chance.
     */
    private @Nullable Variation mostMoving(List<Variation> variations) {
        List<Contender> steady = parties.stream()
                .filter(party -> keepsMismatch(party, run(Variation.NONE)))
                .toList();
        for (int wanted = steady.size(); wanted > 0; wanted--) {
            for (Variation variation : variations) {
                Map<Contender, Outcome> varied = run(variation);
                if (!isCutShort(varied)
                        && steady.stream()
                                        .filter(party -> !keepsMismatch(party, varied))
                                        .count()
                                == wanted) {
                    return variation;
                }
            }
        }
        return null;
    }

    private boolean isOutlasted(Variation variation) {
        return isCutShort(run(variation)) || recursIn(run(variation));
    }

    private Map<Contender, Outcome> run(Variation variation) {
        Duration patience = reruns.slowest().multipliedBy(2).plusSeconds(1);
        return runs.computeIfAbsent(
                variation,
                unused -> reruns.judge(parties, judgement.conditions().varied(variation, patience))
                        .outcomes());
    }

    /** A program may wait for just what a variation withholds, such as a collection. That shows nothing. */
    private boolean isCutShort(Map<Contender, Outcome> varied) {
        return varied.size() < parties.size()
                || parties.stream()
                        .anyMatch(party ->
                                Objects.requireNonNull(varied.get(party)).ending() == Ending.OUT_OF_TIME
                                        && judgement.outcomeOf(party).isComplete());
    }

    /** A faulty contender need not go wrong in the same way twice, but then nothing else may have varied. */
    private boolean recursIn(Map<Contender, Outcome> outcomes) {
        Outcome expected = outcomes.get(pair.reference());
        Outcome actual = outcomes.get(pair.suspect());
        if (expected == null || actual == null || actual.agreesWith(expected)) {
            return false;
        }
        return hasSameMismatch(expected, actual)
                || (expected.agreesWith(pair.expected())
                        && isBacked()
                        && !isChancy()
                        && !judgement.noticed().contains(Cause.RACE));
    }

    private boolean keepsMismatch(Contender party, Map<Contender, Outcome> outcomes) {
        Outcome outcome = outcomes.get(party);
        return outcome != null && keepsMismatch(party, outcome);
    }

    private boolean keepsMismatch(Contender contender, Outcome outcome) {
        return judgement.outcomeOf(contender).agreesWith(pair.expected())
                ? hasSameMismatch(outcome, pair.actual())
                : hasSameMismatch(pair.expected(), outcome);
    }

    /** Whether two outcomes end as the differing ones do and, unless one is cut short, first part in the same words. */
    private boolean hasSameMismatch(Outcome expected, Outcome actual) {
        if (!expected.endsLike(pair.expected()) || !actual.endsLike(pair.actual()) || actual.agreesWith(expected)) {
            return false;
        }
        return !expected.isComplete()
                || !actual.isComplete()
                || FirstMismatch.among(List.of(expected, actual)).equals(mismatch);
    }

    /** Whether a third contender did what the reference did. */
    private boolean isBacked() {
        return judgement.outcomes().values().stream()
                        .filter(pair.expected()::agreesWith)
                        .count()
                > 1;
    }

    private boolean isChancy() {
        return judgement.noticed().contains(Cause.SECURE_RANDOM);
    }

    /** For a program that varies under the same conditions. */
    private Cause likeliestCause() {
        return Stream.of(Cause.SECURE_RANDOM, Cause.RACE, Cause.HEAP, Cause.STACK)
                .filter(judgement.noticed()::contains)
                .findFirst()
                .orElse(Cause.OUTSIDE);
    }

    private String describe(Cause cause) {
        boolean isTimed = cause == Cause.RACE && judgement.noticed().contains(Cause.CLOCK);
        return cause.description() + (isTimed ? ", or against the clock" : "");
    }

    /**
     * For engines that share this process, whose clock and hashes are not ours to set.
     *
     * @return the cause, or null if the difference comes again each time
     */
    @Nullable
    String byRepeating() {
        String cause = byLevellingRealJvm();
        if (cause != null) {
            return cause;
        }
        // The thread of a run that hangs cannot be taken back.
        boolean trustsSuspect = isBacked() || pair.actual().ending() == Ending.OUT_OF_TIME;
        List<Contender> repeated = trustsSuspect ? List.of(pair.reference()) : parties;
        Instant deadline = Instant.now().plus(TIME_TO_REPEAT);
        for (int round = 0; round < REPETITIONS && Instant.now().isBefore(deadline); round++) {
            if (!repeated.stream().allMatch(party -> keepsMismatch(party, reruns.repeat(party)))) {
                return "something that changes from run to run, such as the clock, identity hash codes or a race";
            }
        }
        return null;
    }

    private @Nullable String byLevellingRealJvm() {
        Conditions unlikeNature = Conditions.levelled().hurried().withEqualHashes();
        for (Contender jvm : judgement.outcomes().keySet()) {
            Outcome natural = judgement.outcomeOf(jvm);
            Outcome levelled = jvm instanceof HostJvm && natural.isComplete()
                    ? reruns.onRealJvm(jvm, unlikeNature).orElse(natural)
                    : natural;
            if (levelled.isComplete() && !levelled.agreesWith(natural) && !keepsMismatch(jvm, levelled)) {
                return oneOf(levelled.noticed());
            }
        }
        return null;
    }

    /** No hook can notice that a program takes an identity hash. */
    private static String oneOf(Set<Cause> noticed) {
        return Stream.concat(noticed.stream().sorted(), Stream.of(Cause.IDENTITY))
                .map(Cause::description)
                .collect(Collectors.joining(", or "));
    }
}
