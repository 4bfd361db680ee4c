package dev.unstack.verifier.generate;

import java.util.List;
import java.util.SplittableRandom;

/** The generator's only source of chance. It draws whole longs, as the JDK's bounded draws may change by release. */
final class Choices {
    /** Something to generate, and how likely it is beside the other options. Weight 0 rules it out. */
    record Option(int weight, Runnable action) {}

    private SplittableRandom random;

    Choices(long seed) {
        random = new SplittableRandom(seed);
    }

    static Option option(int weight, Runnable action) {
        return new Option(weight, action);
    }

    static Option option(boolean possible, int weight, Runnable action) {
        return new Option(possible ? weight : 0, action);
    }

    long anyLong() {
        return random.nextLong();
    }

    int below(int bound) {
        return Math.floorMod(anyLong(), bound);
    }

    int between(int lowest, int highest) {
        return lowest + below(highest - lowest + 1);
    }

    boolean percent(double chance) {
        return below(10_000) < chance * 100;
    }

    <T> T among(List<T> candidates) {
        return candidates.get(below(candidates.size()));
    }

    int among(int... candidates) {
        return candidates[below(candidates.length)];
    }

    void oneOf(Option... options) {
        int total = 0;
        for (Option option : options) {
            total += option.weight();
        }
        int ticket = below(total);
        for (Option option : options) {
            ticket -= option.weight();
            if (ticket < 0) {
                option.action().run();
                return;
            }
        }
    }

    /**
     * Wraps an action so that it makes the same choices each time it runs. Chance alone would hardly ever produce the
     * same expression twice, and redundancy is what an optimiser looks for.
     */
    Runnable repeatable(Runnable action) {
        long seed = anyLong();
        return () -> {
            SplittableRandom outer = random;
            random = new SplittableRandom(seed);
            action.run();
            random = outer;
        };
    }
}
