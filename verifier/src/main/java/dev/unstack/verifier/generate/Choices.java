package dev.unstack.verifier.generate;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** The generator's only source of chance. It draws whole longs, as the JDK's bounded draws may change by release. */
final class Choices {
    /** Something to generate, and how likely it is beside the other options. Weight 0 rules it out. */
    record Option<T>(int weight, Supplier<T> result) {}

    private SplittableRandom random;

    Choices(long seed) {
        random = new SplittableRandom(seed);
    }

    static <T> Option<T> weighted(int weight, Supplier<T> result) {
        return new Option<>(weight, result);
    }

    static Option<Runnable> option(int weight, Runnable action) {
        return weighted(weight, () -> action);
    }

    static Option<Runnable> option(boolean possible, int weight, Runnable action) {
        return option(possible ? weight : 0, action);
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

    @SafeVarargs
    final <T> T pick(Option<T>... options) {
        int total = 0;
        for (Option<T> option : options) {
            total += option.weight();
        }
        int ticket = below(total);
        int index = 0;
        while (ticket >= options[index].weight()) {
            ticket -= options[index++].weight();
        }
        return options[index].result().get();
    }

    @SafeVarargs
    @SuppressWarnings("varargs") // pick only reads the array
    final void oneOf(Option<Runnable>... options) {
        pick(options).run();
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
