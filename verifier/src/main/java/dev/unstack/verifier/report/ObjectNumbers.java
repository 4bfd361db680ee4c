package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Step.Slot;
import dev.unstack.verifier.report.Timeline.Moment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each object in the register machine's trace the number that it has in the stack machine's. The two runs share
 * no object, and see theirs in another order, so the pairs are found where both machines are at the same bytecode.
 */
final class ObjectNumbers {
    /** An object as a trace shows it, such as {@code int[3]#2}, alone or after "returns". */
    private static final Pattern OBJECT = Pattern.compile("(returns )?([^\"\\s]+)#(\\d+)");

    // What each kind of evidence is worth.
    private static final int SAME_RESULT = 8;
    private static final int SAME_VARIABLE = 4;
    private static final int ALONE_OF_ITS_TYPE = 1;

    private record Shown(String type, int number) {}

    private record Pair(Shown onStack, Shown inRegister) {}

    private final Map<Pair, Integer> evidence = new LinkedHashMap<>();
    private final Map<Shown, Integer> numbers = new HashMap<>();
    private int highest;

    ObjectNumbers(List<Step> stack, List<Step> register, List<Moment> moments) {
        for (Moment moment : moments) {
            if (moment.stack() > 0 && moment.register() > 0) {
                weigh(stack.get(moment.stack() - 1), register.get(moment.register() - 1));
            }
        }
        Set<Shown> taken = new HashSet<>();
        evidence.entrySet().stream()
                .sorted(Map.Entry.<Pair, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .forEachOrdered(pair -> {
                    if (!numbers.containsKey(pair.inRegister()) && taken.add(pair.onStack())) {
                        numbers.put(pair.inRegister(), pair.onStack().number());
                    }
                });
        for (Step step : stack) {
            objectsIn(slotsOf(step)).forEach(object -> highest = Math.max(highest, object.number()));
        }
    }

    /** A value or an event of the register machine, renumbered. An object without a partner gets a new number. */
    @Nullable
    String renumber(@Nullable String text) {
        Shown object = objectIn(text);
        if (text == null || object == null) {
            return text;
        }
        return text.substring(0, text.lastIndexOf('#') + 1) + numbers.computeIfAbsent(object, unused -> ++highest);
    }

    private void weigh(Step stack, Step register) {
        Step.Call here = stack.calls().get(0);
        Step.Call there = register.calls().get(0);
        if (!here.method().equals(there.method()) || here.offset() != there.offset()) {
            return;
        }
        note(stack.event(), register.event(), SAME_RESULT);
        List<Slot> operands = Objects.requireNonNullElse(stack.operands(), List.of());
        for (Slot held : slotsOf(register)) {
            if (!operands.isEmpty() && register.instruction().startsWith(held.place() + " = ")) {
                note(operands.get(operands.size() - 1).value(), held.value(), SAME_RESULT);
            }
            for (Slot local : Objects.requireNonNullElse(stack.locals(), List.<Slot>of())) {
                if (!there.inlined() && local.name() != null && local.name().equals(held.name())) {
                    note(local.value(), held.value(), SAME_VARIABLE);
                }
            }
        }
        List<Shown> onStack = objectsIn(slotsOf(stack));
        List<Shown> inRegisters = objectsIn(slotsOf(register));
        for (Shown object : inRegisters) {
            List<Shown> partners = ofTheTypeOf(object, onStack);
            if (partners.size() == 1 && ofTheTypeOf(object, inRegisters).size() == 1) {
                evidence.merge(new Pair(partners.get(0), object), ALONE_OF_ITS_TYPE, Integer::sum);
            }
        }
    }

    private void note(@Nullable String onStack, @Nullable String inRegister, int weight) {
        Shown one = objectIn(onStack);
        Shown other = objectIn(inRegister);
        if (one != null && other != null && one.type().equals(other.type())) {
            evidence.merge(new Pair(one, other), weight, Integer::sum);
        }
    }

    private static List<Slot> slotsOf(Step step) {
        List<Slot> slots = new ArrayList<>();
        Stream.of(step.locals(), step.operands(), step.registers(), step.resumesWith())
                .filter(Objects::nonNull)
                .forEach(slots::addAll);
        return slots;
    }

    private static List<Shown> objectsIn(List<Slot> slots) {
        return slots.stream()
                .map(slot -> objectIn(slot.value()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static List<Shown> ofTheTypeOf(Shown object, List<Shown> all) {
        return all.stream().filter(each -> each.type().equals(object.type())).toList();
    }

    private static @Nullable Shown objectIn(@Nullable String text) {
        if (text == null || text.indexOf('#') < 0) {
            return null;
        }
        Matcher object = OBJECT.matcher(text);
        return object.matches() ? new Shown(object.group(2), Integer.parseInt(object.group(3))) : null;
    }
}
