package dev.unstack.translator.stackcode;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The code of the machine {@code stack-opt}. Only code that keeps the {@link StackChecker rules} can be made. */
public final class ScheduledCode implements StackCode {
    /**
     * An instruction, and what is known about it.
     *
     * @param instruction the instruction
     * @param source the bytecode that it came from, or whose operand or result it moves
     * @param variable the source name of the local that it reads or writes, if any
     */
    public record Line(
            StackInstruction instruction,
            Source source,
            @Nullable String variable) {}

    private final MethodInfo method;
    private final int maxLocals;
    private final List<Line> lines;
    private final List<Handler> handlers;
    private final int maxStack;

    // Found on demand. Threads that race at worst find them twice.
    private volatile @Nullable StackChecker types;
    private volatile @Nullable LocalLiveness liveness;

    /**
     * Checks and wraps the code of a method.
     *
     * @throws IllegalArgumentException if it breaks a rule of the machine
     */
    public ScheduledCode(MethodInfo method, int maxLocals, List<Line> lines, List<Handler> handlers) {
        this.method = method;
        this.maxLocals = maxLocals;
        this.lines = List.copyOf(lines);
        this.handlers = List.copyOf(handlers);
        maxStack = new StackChecker(this).maxStack();
    }

    @Override
    public MethodInfo method() {
        return method;
    }

    @Override
    public int maxLocals() {
        return maxLocals;
    }

    @Override
    public int maxStack() {
        return maxStack;
    }

    @Override
    public int size() {
        return lines.size();
    }

    @Override
    public StackInstruction instruction(int index) {
        return lines.get(index).instruction();
    }

    @Override
    public int opcode(int index) {
        return instruction(index).opcode();
    }

    @Override
    public List<Integer> targets(int index) {
        return instruction(index).targets();
    }

    @Override
    public Source source(int index) {
        return lines.get(index).source();
    }

    @Override
    public List<Handler> handlers() {
        return handlers;
    }

    /** {@return the source name of the local that an instruction reads or writes, or null} */
    public @Nullable String variable(int index) {
        return lines.get(index).variable();
    }

    /** {@return the types of the frame's slots before an instruction} */
    public SlotTypes typesBefore(int index) {
        StackChecker known = types;
        if (known == null) {
            known = new StackChecker(this);
            types = known;
        }
        return known.before(index);
    }

    /** {@return an instruction that may read what a local holds before another instruction, or -1 if none does} */
    public int readerOf(int slot, int index) {
        LocalLiveness known = liveness;
        if (known == null) {
            known = new LocalLiveness(this);
            liveness = known;
        }
        return known.readerOf(slot, index);
    }

    /** Where control can go from an instruction that does not throw. */
    List<Integer> successors(int index) {
        if (!RawOpcodes.fallsThrough(opcode(index))) {
            return targets(index);
        }
        List<Integer> successors = new ArrayList<>(targets(index));
        successors.add(index + 1);
        return successors;
    }

    /** Where control can go if an instruction throws. */
    List<Integer> catchers(int index) {
        if (handlers.isEmpty() || !StackEffect.canThrow(instruction(index))) {
            return List.of();
        }
        List<Integer> catchers = new ArrayList<>();
        for (Handler handler : handlers) {
            if (handler.covers(index)) {
                catchers.add(handler.target());
            }
        }
        return catchers;
    }
}
