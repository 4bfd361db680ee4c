package dev.unstack.verifier.measure;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one run of a program came to on one machine.
 *
 * @param methods one entry for each method name
 * @param byOpcode how often each mnemonic ran, the commonest first, if that was asked for
 * @param bySequence the same for sequences of mnemonics, joined by spaces
 * @param isPartial whether only a region of the run was counted
 */
public record Measurement(
        List<MethodMeasurement> methods, Map<String, Long> byOpcode, Map<String, Long> bySequence, boolean isPartial) {
    public static final Measurement NONE = of(List.of());

    public Measurement {
        methods = List.copyOf(methods);
    }

    public static Measurement of(List<MethodMeasurement> methods) {
        return new Measurement(methods, Map.of(), Map.of(), false);
    }

    public InitialiserShare initialisers() {
        Figures all = total();
        Figures part = of(methods.stream()
                        .filter(method -> method.method().name().equals("<clinit>"))
                        .toList())
                .total();
        return new InitialiserShare(
                part.get(Metric.STATIC_INSTRUCTIONS),
                part.get(Metric.CODE_BYTES),
                all.get(Metric.STATIC_INSTRUCTIONS),
                all.get(Metric.CODE_BYTES));
    }

    /** The part that is the JDK's code. */
    public Measurement ofJdk() {
        return of(methods.stream().filter(method -> method.home().isJdk()).toList());
    }

    public Figures total() {
        return methods.stream().map(MethodMeasurement::figures).reduce(Figures.ZERO, Figures::plus);
    }

    public FrameSizes frameSizes() {
        FrameSizes sizes = new FrameSizes();
        methods.stream()
                .filter(method -> method.entries() > 0)
                .forEach(method -> sizes.add(method.frameSize(), method.entries()));
        return sizes;
    }

    public Map<MethodId, MethodMeasurement> byName() {
        Map<MethodId, MethodMeasurement> index = new LinkedHashMap<>();
        methods.forEach(method -> index.put(method.method(), method));
        return index;
    }

    public List<MethodId> names() {
        return methods.stream().map(MethodMeasurement::method).toList();
    }
}
