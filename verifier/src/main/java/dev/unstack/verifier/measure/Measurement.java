package dev.unstack.verifier.measure;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one run of a program came to on one machine, with one entry for each method name. */
public record Measurement(List<MethodMeasurement> methods) {
    public static final Measurement NONE = new Measurement(List.of());

    public Measurement {
        methods = List.copyOf(methods);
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
