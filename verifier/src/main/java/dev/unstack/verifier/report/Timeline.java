package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Decides which steps of the two machines are played together.
 *
 * <p>The n-th time that a register instruction runs belongs with the n-th time that its bytecode does, under the same
 * callers. Passes move instructions, so those pairs may cross. The longest run of pairs that do not is kept; between
 * two of them, each machine takes its steps while the other waits.
 */
final class Timeline {
    /** The number of steps that each machine has taken. */
    record Moment(int stack, int register) {}

    private record Visit(List<String> place, int number) {}

    private Timeline() {}

    /**
     * The moments of two traces that start together.
     *
     * @param endsTogether whether they also end together. If not, the steps after the last pair have no partner yet,
     *     and are dropped
     */
    static List<Moment> forwards(List<Step> stack, List<Step> register, boolean endsTogether) {
        List<Moment> moments = new ArrayList<>();
        Moment now = new Moment(0, 0);
        for (Moment pair : uncrossed(pairs(stack, register))) {
            walk(now, new Moment(pair.stack() - 1, pair.register() - 1), moments);
            moments.add(pair);
            now = pair;
        }
        if (endsTogether || moments.isEmpty()) {
            walk(now, new Moment(stack.size(), register.size()), moments);
        }
        return moments;
    }

    /** The moments of two traces that only end together. Visits are then counted from the end. */
    static List<Moment> backwards(List<Step> stack, List<Step> register) {
        List<Moment> moments = new ArrayList<>(List.of(new Moment(stack.size(), register.size())));
        for (Moment undone : forwards(reversed(stack), reversed(register), false)) {
            moments.add(new Moment(stack.size() - undone.stack(), register.size() - undone.register()));
        }
        return reversed(moments);
    }

    private static void walk(Moment from, Moment to, List<Moment> moments) {
        for (int register = from.register() + 1; register <= to.register(); register++) {
            moments.add(new Moment(from.stack(), register));
        }
        for (int stack = from.stack() + 1; stack <= to.stack(); stack++) {
            moments.add(new Moment(stack, to.register()));
        }
    }

    /** In the order of the register machine. */
    private static List<Moment> pairs(List<Step> stack, List<Step> register) {
        Map<Visit, Integer> onStack = visits(stack);
        List<Moment> pairs = new ArrayList<>();
        visits(register).forEach((visit, taken) -> {
            Integer partner = onStack.get(visit);
            if (partner != null) {
                pairs.add(new Moment(partner, taken));
            }
        });
        return pairs;
    }

    /** The steps taken once each visit has begun. Several instructions in a row from one bytecode are one visit. */
    private static Map<Visit, Integer> visits(List<Step> steps) {
        Map<Visit, Integer> visits = new LinkedHashMap<>();
        Map<List<String>, Integer> counts = new HashMap<>();
        List<String> previous = List.of();
        for (int i = 0; i < steps.size(); i++) {
            List<String> place = steps.get(i).calls().stream()
                    .map(call -> call.method() + call.offset())
                    .toList();
            if (!place.equals(previous)) {
                visits.put(new Visit(place, counts.merge(place, 1, Integer::sum)), i + 1);
            }
            previous = place;
        }
        return visits;
    }

    /** The longest subsequence that rises on the stack machine too, by patience sorting. */
    private static List<Moment> uncrossed(List<Moment> pairs) {
        TreeMap<Integer, Moment> pileTops = new TreeMap<>();
        Map<Moment, Moment> predecessors = new HashMap<>();
        for (Moment pair : pairs) {
            Map.Entry<Integer, Moment> below = pileTops.lowerEntry(pair.stack());
            if (below != null) {
                predecessors.put(pair, below.getValue());
            }
            pileTops.tailMap(pair.stack(), false).pollFirstEntry();
            pileTops.put(pair.stack(), pair);
        }
        List<Moment> kept = new ArrayList<>();
        Moment last = pileTops.isEmpty() ? null : pileTops.lastEntry().getValue();
        for (Moment pair = last; pair != null; pair = predecessors.get(pair)) {
            kept.add(pair);
        }
        return reversed(kept);
    }

    private static <T> List<T> reversed(List<T> list) {
        List<T> copy = new ArrayList<>(list);
        Collections.reverse(copy);
        return copy;
    }
}
