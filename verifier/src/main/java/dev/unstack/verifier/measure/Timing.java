package dev.unstack.verifier.measure;

import java.util.List;

/**
 * Warmed-up times of one program on one engine, taken with counting off.
 *
 * @param milliseconds the time of each measured round, in rising order
 * @param freshVm whether each round had a new VM, and so includes loading and translation
 */
public record Timing(List<Double> milliseconds, boolean freshVm) {
    public Timing {
        milliseconds = milliseconds.stream().sorted().toList();
    }

    public int rounds() {
        return milliseconds.size();
    }

    public double fastest() {
        return milliseconds.get(0);
    }

    public double slowest() {
        return milliseconds.get(rounds() - 1);
    }

    public double median() {
        return (milliseconds.get((rounds() - 1) / 2) + milliseconds.get(rounds() / 2)) / 2;
    }
}
