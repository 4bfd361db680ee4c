package dev.unstack.translator.allocate;

import dev.unstack.translator.analysis.Uses;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Variable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Adds the moves that let variables live in spill slots. */
public final class Spilling {
    private Spilling() {}

    /**
     * Rewrites a function so that only moves, edges and argument lists name some variables. Any other instruction gets
     * a reload before it for each that it reads, and a store after it if it computed one. That store then stands for
     * the variable.
     *
     * @param variables those that get no register
     * @return the variables that are now to have a spill slot. Those that it made besides live only from one
     *     instruction to the next, and need a register
     */
    public static Set<Variable> spill(Function function, Collection<? extends Variable> variables) {
        Uses uses = Uses.of(function);
        Set<Variable> inSlots = new LinkedHashSet<>();
        for (Variable variable : variables) {
            Variable home = homeOf(variable, function);
            inSlots.add(home);
            for (Instruction user : uses.instructions(variable)) {
                Variable source = home;
                if (!Copies.readsSlots(user)) {
                    Instruction reload = Copies.of(home, function, user.origin());
                    reload.moveBefore(user);
                    source = reload;
                }
                Copies.replace(user, variable, source);
            }
            uses.edges(variable).forEach(edge -> Copies.replace(edge, variable, home));
        }
        return inSlots;
    }

    /** Parameters, exceptions and the results of moves can arrive in a slot directly. */
    private static Variable homeOf(Variable variable, Function function) {
        if (variable instanceof Instruction computed
                && computed.opcode() != Opcode.MOVE
                && computed.opcode() != Opcode.CATCH) {
            Instruction store = Copies.of(computed, function, computed.origin());
            store.moveBefore(Objects.requireNonNull(computed.next()));
            return store;
        }
        return variable;
    }

    /**
     * Copies each of the method's parameters on entry. They arrive in fixed places, but the copies can go anywhere.
     *
     * @return the place in which each parameter arrives
     */
    public static Map<Variable, Integer> copyParameters(Function function) {
        Map<Variable, Integer> places = new LinkedHashMap<>();
        Uses uses = Uses.of(function);
        Instruction first = Objects.requireNonNull(function.entry().first());
        int slot = 0;
        for (Parameter parameter : function.entry().parameters()) {
            places.put(parameter, slot);
            slot += parameter.type().slots();
            Instruction copy = Copies.of(parameter, function, first.origin());
            copy.moveBefore(first);
            uses.instructions(parameter).forEach(user -> Copies.replace(user, parameter, copy));
            uses.edges(parameter).forEach(edge -> Copies.replace(edge, parameter, copy));
        }
        return places;
    }
}
