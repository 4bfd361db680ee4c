package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the registers are known to hold at one point: for each, the variables and literals whose value that is. */
final class Contents {
    private static final Value[] UNKNOWN = {};

    // A register's array is shared between copies, and so is never changed.
    private final Value[][] byRegister;

    Contents(int registerCount) {
        byRegister = new Value[registerCount][];
        Arrays.fill(byRegister, UNKNOWN);
    }

    Contents(Contents other) {
        byRegister = other.byRegister.clone();
    }

    boolean holds(Operand operand, Value value) {
        return contains(of(operand), value);
    }

    Value[] of(Operand operand) {
        return operand instanceof Register register
                ? byRegister[register.number()]
                : new Value[] {((Immediate) operand).literal()};
    }

    void set(int register, Value... values) {
        byRegister[register] = values;
    }

    /** Gives variables new values, all at once. No register holds them but those that hold their sources. */
    void assign(List<? extends Variable> variables, Value... sources) {
        Set<Value> assigned = new HashSet<>(variables);
        Map<Value, List<Value>> copies = new HashMap<>();
        for (int i = 0; i < sources.length; i++) {
            copies.computeIfAbsent(sources[i], source -> new ArrayList<>()).add(variables.get(i));
        }
        List<Value> held = new ArrayList<>();
        for (int register = 0; register < byRegister.length; register++) {
            boolean changes = false;
            held.clear();
            for (Value value : byRegister[register]) {
                changes |= held.addAll(copies.getOrDefault(value, List.of())) || assigned.contains(value);
                if (!assigned.contains(value)) {
                    held.add(value);
                }
            }
            if (changes) {
                byRegister[register] = held.toArray(UNKNOWN);
            }
        }
    }

    /** Keeps only what also holds on another path. Returns whether anything was lost. */
    boolean meet(Contents other) {
        boolean lost = false;
        for (int register = 0; register < byRegister.length; register++) {
            Value[] mine = byRegister[register];
            Value[] theirs = other.byRegister[register];
            if (mine != theirs && mine.length > 0) {
                Value[] common = Arrays.stream(mine)
                        .filter(value -> contains(theirs, value))
                        .toArray(Value[]::new);
                if (common.length < mine.length) {
                    byRegister[register] = common;
                    lost = true;
                }
            }
        }
        return lost;
    }

    private static boolean contains(Value[] values, Value wanted) {
        for (Value value : values) {
            if (value.equals(wanted)) {
                return true;
            }
        }
        return false;
    }
}
