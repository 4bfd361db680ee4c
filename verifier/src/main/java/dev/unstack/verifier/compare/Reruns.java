package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.conditions.Conditions;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Further runs of a program that has been run once on each contender. Other conditions can make it endless, so these
 * runs have a time limit, which grows with the time that the first took.
 */
final class Reruns {
    private static final int TIME_FACTOR = 10;
    private static final Duration SPARE_TIME = Duration.ofSeconds(30);

    private final Runner runner;
    private final Limits limits;
    private final Map<Contender, Outcome> first;

    Reruns(Runner runner, Limits limits, Map<Contender, Outcome> first) {
        this.runner = runner;
        this.limits = limits;
        this.first = first;
    }

    boolean canSetConditions() {
        return runner.under(Conditions.levelled()).isPresent();
    }

    /** The longest that a first run took to end by itself. */
    Duration slowest() {
        return first.values().stream()
                .filter(Outcome::isComplete)
                .map(Outcome::time)
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
    }

    /** Takes the outcomes at face value. The reference must come first. */
    Judgement judge(List<Contender> contenders, Conditions conditions) {
        Runner conditioned = new Bounded(runner.under(conditions).orElseThrow());
        return Judge.atFaceValue(conditioned, contenders, limits).under(conditions);
    }

    Outcome repeat(Contender contender) {
        return new Bounded(runner)
                .run(contender, limits.ampleAfter(first.values().iterator().next()));
    }

    /** A run on a real JVM that has a process of its own, though our engines have not. */
    Optional<Outcome> onRealJvm(Contender jvm, Conditions conditions) {
        return runner.forRealJvm().under(conditions).map(own -> new Bounded(own).run(jvm, limits));
    }

    private final class Bounded implements Runner {
        private final Runner unbounded;

        Bounded(Runner unbounded) {
            this.unbounded = unbounded;
        }

        /** A contender that has hung keeps its limit, since that is what shows the hang to be a fault. */
        @Override
        public Outcome run(Contender contender, Limits given) {
            Outcome before = first.get(contender);
            Duration enough = slowest().multipliedBy(TIME_FACTOR).plus(SPARE_TIME);
            return before != null && before.isAtLimit() && given.limitsTime()
                    ? unbounded.run(contender, given)
                    : unbounded.run(contender, given.withTime(Collections.min(List.of(given.time(), enough))));
        }

        @Override
        public int lanes() {
            return unbounded.lanes();
        }
    }
}
