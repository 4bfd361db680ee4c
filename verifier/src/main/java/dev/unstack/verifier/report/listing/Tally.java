package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.verifier.measure.FrameSizes;
import java.util.ArrayList;
import java.util.List;

/** What became of some classes. Both sizes cover the same methods: those that translated. */
public final class Tally {
    private final List<String> failures = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();
    private final List<String> skips = new ArrayList<>();
    private int classes;
    private int translated;
    private Size stack = Size.ZERO;
    private Size machine = Size.ZERO;
    private final FrameSizes stackFrames = new FrameSizes();
    private final FrameSizes machineFrames = new FrameSizes();

    static Tally ofOneClass() {
        Tally tally = new Tally();
        tally.classes = 1;
        return tally;
    }

    void count(MachineCode code, Target target) {
        Bytecode bytecode = code.method().requireCode();
        stack = stack.plus(target.sizeOf(bytecode));
        stackFrames.add(bytecode.maxLocals() + bytecode.maxStack(), 0);
        machine = machine.plus(code.size());
        machineFrames.add(code.frameSize(), 0);
        translated++;
    }

    public void add(Tally other) {
        classes += other.classes;
        translated += other.translated;
        stack = stack.plus(other.stack);
        machine = machine.plus(other.machine);
        stackFrames.add(other.stackFrames);
        machineFrames.add(other.machineFrames);
        failures.addAll(other.failures);
        unreadable.addAll(other.unreadable);
        skips.addAll(other.skips);
    }

    public int classes() {
        return classes;
    }

    /** The methods that have code, those that failed included. */
    public int methods() {
        return translated + failures.size();
    }

    public Size stack() {
        return stack;
    }

    /** The size on the machine that was translated for. */
    public Size machine() {
        return machine;
    }

    public FrameSizes stackFrames() {
        return stackFrames;
    }

    public FrameSizes machineFrames() {
        return machineFrames;
    }

    /** A message for each method that did not translate. */
    public List<String> failures() {
        return failures;
    }

    /** A message for each class file that is damaged. */
    public List<String> unreadable() {
        return unreadable;
    }

    /** A message for each time that a pass left a method alone to save time. */
    public List<String> skips() {
        return skips;
    }
}
