package dev.unstack.verifier.measure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The two machines side by side. The static figures cover the same methods on both sides.
 *
 * @param methods the methods that the stack machine entered, the one where it did most work first
 */
public record Tradeoff(Figures stack, Figures register, List<MethodPair> methods) {
    /** One method on both machines. */
    public record MethodPair(MethodMeasurement stack, MethodMeasurement register) {
        public MethodName method() {
            return stack.method();
        }
    }

    public static Tradeoff of(Measurement onStack, Measurement onRegisters) {
        Figures stack = Figures.ZERO;
        Figures register = Figures.ZERO;
        List<MethodPair> pairs = new ArrayList<>();
        Map<MethodName, MethodMeasurement> unpaired = onRegisters.byName();
        for (MethodMeasurement method : onStack.methods()) {
            MethodMeasurement partner = unpaired.remove(method.method());
            if (partner == null) {
                stack = stack.plus(method.figures().dynamicPart());
            } else {
                stack = stack.plus(method.figures());
                register = register.plus(partner.figures());
                pairs.add(new MethodPair(method, partner));
            }
        }
        for (MethodMeasurement method : unpaired.values()) {
            register = register.plus(method.figures().dynamicPart());
        }
        pairs.sort(Comparator.comparingLong(
                        (MethodPair pair) -> -pair.stack().figures().instructions())
                .thenComparing(pair -> pair.method().toString()));
        return new Tradeoff(stack, register, List.copyOf(pairs));
    }
}
