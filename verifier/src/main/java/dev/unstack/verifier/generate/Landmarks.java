package dev.unstack.verifier.generate;

import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Type;

/**
 * A few numbers that a program keeps coming back to, in its comparisons and in its inputs. A mistake by one shows only
 * when a value is exactly at a bound, and two numbers drawn apart hardly ever are.
 */
final class Landmarks {
    private static final int[] CANDIDATES = {
        2, 3, 4, 5, 6, 7, 8, 10, 16, 32, 100, -2, -3, -5, -8, 128, -128, 256, 32_768, 65_536, 1 << 24, 1 << 30
    };

    private final Choices choices;
    private final int[] marks;

    Landmarks(Choices choices) {
        this.choices = choices;
        marks = new int[] {choices.among(CANDIDATES), choices.among(CANDIDATES)};
    }

    /** A number at or beside a landmark, or zero. */
    int bound() {
        return choices.percent(30) ? choices.among(0, 0, 0, 1, -1) : choices.among(marks) + choices.among(-1, 0, 0, 1);
    }

    /** The values of a type to try a method on: both sides of each bound, the extremes, and a few at random. */
    MutableList<Number> inputs(Type type) {
        MutableList<Number> values = Lists.mutable.of(0, 1, -1);
        for (int mark : marks) {
            values.addAll(List.of(mark - 1, mark, mark + 1));
        }
        return values.withAll(EdgeValues.extremes(type, choices));
    }
}
