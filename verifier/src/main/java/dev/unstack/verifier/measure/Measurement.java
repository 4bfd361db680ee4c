package dev.unstack.verifier.measure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one run of a program came to on one machine, with one entry for each method name. */
public record Measurement(List<MethodMeasurement> methods) {
    public static final Measurement NONE = new Measurement(List.of());

    public Measurement {
        methods = List.copyOf(index(methods).values());
    }

    public Map<MethodName, MethodMeasurement> byName() {
        return index(methods);
    }

    public List<MethodName> names() {
        return methods.stream().map(MethodMeasurement::method).toList();
    }

    private static Map<MethodName, MethodMeasurement> index(List<MethodMeasurement> methods) {
        Map<MethodName, MethodMeasurement> index = new LinkedHashMap<>();
        for (MethodMeasurement method : methods) {
            index.merge(method.method(), method, MethodMeasurement::plusNamesake);
        }
        return index;
    }
}
