package dev.unstack.verifier.tool;

import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.Transformed;
import dev.unstack.verifier.run.conditions.Conditions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs two versions of a program: a {@link Transformed} contender on the second, and any other on the first. What the
 * second prints is restated in the first one's words as far as {@link Liberties} allow, so the judge knows no tools.
 */
public final class Versions implements Runner {
    private final Runner before;
    private final Runner after;
    private final List<Path> beforePath;
    private final List<Path> afterPath;
    private final Liberties liberties;
    private final Map<Contender, Outcome> latestBefore = new ConcurrentHashMap<>();

    public Versions(Runner before, Runner after, List<Path> beforePath, List<Path> afterPath, Liberties liberties) {
        this.before = before;
        this.after = after;
        this.beforePath = beforePath;
        this.afterPath = afterPath;
        this.liberties = liberties;
    }

    /** A contender on the first version, and on what a tool has made of it. */
    public static List<Contender> contenders(Contender base) {
        return List.of(base, Transformed.byTool(base));
    }

    public List<Path> beforePath() {
        return beforePath;
    }

    /** Empty if the tool failed. */
    public List<Path> afterPath() {
        return afterPath;
    }

    @Override
    public Outcome run(Contender contender, Limits limits) {
        if (contender instanceof Transformed transformed) {
            Outcome expected = latestBefore.get(transformed.base());
            Outcome actual = after.run(transformed.base(), limits);
            return liberties.restate(expected == null ? run(transformed.base(), limits) : expected, actual);
        }
        Outcome outcome = before.run(contender, limits);
        latestBefore.put(contender, outcome);
        return outcome;
    }

    @Override
    public Optional<Runner> under(Conditions conditions) {
        return before.under(conditions)
                .flatMap(first -> after.under(conditions)
                        .map(second -> new Versions(first, second, beforePath, afterPath, liberties)));
    }

    /** A job looks into the first version. */
    @Override
    public <R> Optional<R> perform(Job<R> job, Duration time) {
        return before.perform(job, time);
    }
}
