package dev.unstack.verifier.measure;

import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Machines side by side.
 *
 * @param encoding what their sizes were measured in
 * @param byMachine the run on each machine, by its name, in the order to show them: {@code stack} and
 *     {@code register} first
 */
public record Tradeoff(Encoding encoding, Map<String, Measurement> byMachine) {
    /** One method on every machine. */
    public record MethodRow(MethodId method, Map<String, MethodMeasurement> byMachine) {
        public MethodMeasurement on(String machine) {
            return byMachine.getOrDefault(machine, MethodMeasurement.absent(method));
        }

        public MethodMeasurement stack() {
            return on(Machine.STACK.name());
        }

        public MethodMeasurement register() {
            return on(Machine.REGISTER.name());
        }
    }

    public Tradeoff {
        byMachine = Collections.unmodifiableMap(new LinkedHashMap<>(byMachine));
    }

    public List<String> machines() {
        return List.copyOf(byMachine.keySet());
    }

    /** Whether both {@code stack} and {@code register} ran to the end, so that there is something to compare. */
    public boolean isCounted() {
        return hasFinished(Machine.STACK.name()) && hasFinished(Machine.REGISTER.name());
    }

    /** These figures without the further machines that did not run to the end, whose zeros would mislead. */
    public Tradeoff withoutUnfinished() {
        Map<String, Measurement> finished = new LinkedHashMap<>(byMachine);
        machines().stream().skip(2).filter(machine -> !hasFinished(machine)).forEach(finished::remove);
        return new Tradeoff(encoding, finished);
    }

    /** Whether a machine ran to the end, and counted something. */
    public boolean hasFinished(String machine) {
        return !on(machine).methods().isEmpty();
    }

    public Measurement on(String machine) {
        return byMachine.getOrDefault(machine, Measurement.NONE);
    }

    public Figures figures(String machine) {
        return on(machine).total();
    }

    public Figures stack() {
        return figures(Machine.STACK.name());
    }

    public Figures register() {
        return figures(Machine.REGISTER.name());
    }

    /** The methods that any machine has code of, the one where the stack machine did most work first. */
    public List<MethodRow> methods() {
        Map<MethodId, Map<String, MethodMeasurement>> rows = new HashMap<>();
        byMachine.forEach((machine, measurement) -> {
            for (MethodMeasurement method : measurement.methods()) {
                rows.computeIfAbsent(method.method(), name -> new HashMap<>()).put(machine, method);
            }
        });
        return rows.entrySet().stream()
                .map(row -> new MethodRow(row.getKey(), row.getValue()))
                .sorted(Comparator.comparingLong(
                                (MethodRow row) -> -row.stack().figures().instructions())
                        .thenComparing(row -> row.method().toString()))
                .toList();
    }
}
