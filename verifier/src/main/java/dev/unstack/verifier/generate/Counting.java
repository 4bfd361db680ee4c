package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.weighted;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import dev.unstack.verifier.generate.Formula.Conversion;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * How a loop counts: from where, by what step, and while what holds.
 *
 * @param type the counter's type, which may be a narrow one that wraps early
 * @param test the sign test of counter against bound that keeps the loop going
 * @param isTestedFirst false for a {@code do} loop
 * @param isSureToEnd whether it was shown to end within the allowed rounds; otherwise it needs a second exit
 */
record Counting(
        Type type,
        Formula start,
        int operation,
        Formula stride,
        int test,
        Formula bound,
        boolean isTestedFirst,
        boolean isSureToEnd) {
    private static final int[] STRIDES = {1, 1, 1, 1, 1, -1, -1, -1, 2, 2, 2, -2, -2, 3, 3, -3, 4, -4, 5, 7};

    /** A number known only at run time, and the least and the most that it can be. */
    private record Span(Formula formula, int least, int most) {}

    static Counting any(Body body, int rounds) {
        Choices choices = body.choices;
        Type type = choices.pick(
                weighted(15, () -> Type.INT_TYPE),
                weighted(4, body::numericType),
                weighted(1, () -> choices.among(Types.NARROW_NUMBERS)));
        return new Planner(body, type, rounds).plan();
    }

    /** From one int up to just below another. The caller knows how far that is. */
    static Counting upwards(Formula start, int stride, Formula bound) {
        return new Counting(
                Type.INT_TYPE,
                start,
                Opcodes.IADD,
                new Constant(Type.INT_TYPE, stride),
                Opcodes.IFLT,
                bound,
                true,
                true);
    }

    /** The counter's next value. */
    Formula next(Local counter) {
        return new Conversion(type, Atom.of(counter).apply(operation, stride));
    }

    /** Draws the parts, and then runs the loop on paper to see whether it ends. */
    private static final class Planner {
        private final Body body;
        private final Choices choices;
        private final Type type;
        private final Type onStack;
        private final int rounds;
        private final int stride;
        private final boolean isTestedFirst;

        Planner(Body body, Type type, int rounds) {
            this.body = body;
            this.choices = body.choices;
            this.type = type;
            this.onStack = Types.onStack(type);
            this.rounds = rounds;
            stride = choices.among(STRIDES);
            isTestedFirst = choices.percent(78);
        }

        Counting plan() {
            return Types.isIntegral(onStack)
                    ? choices.pick(
                            weighted(8, this::fixed),
                            weighted(7, this::withOneEndUnknown),
                            weighted(2, this::fromUnknownOrigin),
                            weighted(1, this::untilItWraps),
                            weighted(3, this::wild))
                    : wild();
        }

        private Counting fixed() {
            long start = origin();
            long distance = (long) stride * choices.between(0, rounds - 1);
            long bound = start
                    + distance
                    - (choices.percent(50) ? 0 : Integer.signum(stride) * choices.below(Math.abs(stride) + 1));
            int test = usualTest();
            return linear(constant(start), test, constant(bound), ends(start, test, bound));
        }

        /** As in {@code for (i = 0; i < n; i++)} and {@code for (i = n; i > 0; i--)}. */
        private Counting withOneEndUnknown() {
            long origin = origin();
            Span span = span();
            Formula unknown = origin == 0 ? span.formula() : span.formula().apply(Opcodes.IADD, origin);
            int test = usualTest();
            boolean ends = IntStream.rangeClosed(span.least(), span.most())
                    .mapToLong(offset -> origin + offset)
                    .allMatch(far -> stride > 0 ? ends(origin, test, far) : ends(far, test, origin));
            return stride > 0
                    ? linear(constant(origin), test, unknown, ends)
                    : linear(unknown, test, constant(origin), ends);
        }

        /** A quarter of any number is too far from the extremes for the counter to wrap. */
        private Counting fromUnknownOrigin() {
            Formula origin = Formulas.variable(body, onStack).apply(Opcodes.ISHR, 2);
            int distance = choices.below(Math.abs(stride) * rounds) * Integer.signum(stride);
            int test = usualTest();
            return linear(
                    origin,
                    test,
                    origin.apply(Opcodes.IADD, distance),
                    type.equals(onStack) && ends(0, test, distance));
        }

        /** A loop that only overflow ends. */
        private Counting untilItWraps() {
            long start = extreme() - (long) stride * choices.below(rounds - 1);
            int test = stride > 0 ? choices.among(Opcodes.IFGT, Opcodes.IFGE) : Opcodes.IFLT;
            return linear(constant(start), test, constant(0), ends(start, test, 0));
        }

        /** Any start and bound, and a step that may be huge, unknown or geometric. */
        private Counting wild() {
            Formulas formulas = new Formulas(body, Formulas.variable(body, onStack));
            Formula start = choices.percent(60) ? formulas.x() : formulas.bound();
            Formula bound = choices.among(
                    List.of(formulas.y(), formulas.y(), formulas.bound(), start.apply(Opcodes.IADD, 3 * stride)));
            Operator operator =
                    choices.percent(75) ? new Operator(onStack, Opcodes.IADD) : Operator.any(onStack, choices);
            Formula step = choices.among(
                    List.of(constant(stride), constant(stride), formulas.constantFor(operator), formulas.y()));
            return new Counting(type, start, operator.intOpcode(), step, usualTest(), bound, isTestedFirst, false);
        }

        private Counting linear(Formula start, int test, Formula bound, boolean ends) {
            boolean subtracts = stride < 0 && choices.percent(30);
            return new Counting(
                    type,
                    start,
                    subtracts ? Opcodes.ISUB : Opcodes.IADD,
                    constant(subtracts ? -stride : stride),
                    test,
                    bound,
                    isTestedFirst,
                    ends);
        }

        private Formula constant(long value) {
            return new Constant(onStack, value);
        }

        private int usualTest() {
            int strict = stride > 0 ? Opcodes.IFLT : Opcodes.IFGT;
            int inclusive = stride > 0 ? Opcodes.IFLE : Opcodes.IFGE;
            return choices.among(strict, strict, strict, strict, inclusive, inclusive, Opcodes.IFNE);
        }

        private long origin() {
            return choices.pick(
                    weighted(8, () -> 0L),
                    weighted(6, () -> (long) choices.between(-5, 10)),
                    weighted(1, () -> (long) body.program.landmarks().bound()),
                    weighted(1, () -> extreme() - (long) stride * choices.below(rounds)));
        }

        /** The last value before the counter wraps. */
        private long extreme() {
            long most =
                    switch (type.getSort()) {
                        case Type.BYTE -> Byte.MAX_VALUE;
                        case Type.SHORT -> Short.MAX_VALUE;
                        case Type.CHAR -> Character.MAX_VALUE;
                        case Type.INT -> Integer.MAX_VALUE;
                        default -> Long.MAX_VALUE;
                    };
            return stride > 0 ? most : most + 1;
        }

        /** A small number, which a remainder lets be negative. */
        private Span span() {
            Formula variable = Formulas.variable(body, onStack);
            int most = Math.abs(stride) * (rounds - 1);
            int mask = Integer.highestOneBit(most + 1) - 1;
            return choices.percent(50)
                    ? new Span(variable.apply(Opcodes.IAND, mask), 0, mask)
                    : new Span(variable.apply(Opcodes.IREM, most + 1), -most, most);
        }

        private boolean ends(long start, int test, long bound) {
            long limit = wrap(bound, onStack);
            long counter = wrap(start, type);
            for (int round = 0; round <= rounds; round++) {
                if ((isTestedFirst || round > 0) && !holds(test, Long.compare(counter, limit))) {
                    return true;
                }
                counter = wrap(counter + stride, type);
            }
            return false;
        }

        private static long wrap(long value, Type type) {
            return switch (type.getSort()) {
                case Type.BYTE -> (byte) value;
                case Type.SHORT -> (short) value;
                case Type.CHAR -> (char) value;
                case Type.INT -> (int) value;
                default -> value;
            };
        }

        private static boolean holds(int test, int sign) {
            return switch (test) {
                case Opcodes.IFLT -> sign < 0;
                case Opcodes.IFLE -> sign <= 0;
                case Opcodes.IFGT -> sign > 0;
                case Opcodes.IFGE -> sign >= 0;
                default -> sign != 0;
            };
        }
    }
}
