package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.FrameSizes;
import dev.unstack.verifier.measure.InitialiserShare;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What became of some classes. Both sizes cover the same methods: those that translated. */
public final class Tally {
    /** One method: its code on both machines, or else why it did not translate. */
    public record Row(
            MethodId method,
            @Nullable Measured stack,
            @Nullable Measured machine,
            @Nullable String failure) {}

    /** The code of a method on one machine. */
    public record Measured(Size size, int frameSlots) {}

    private final List<Row> rows = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final List<String> unreadable = new ArrayList<>();
    private final List<String> skips = new ArrayList<>();
    private int classes;
    private int translated;
    private Size stack = Size.ZERO;
    private Size machine = Size.ZERO;
    private Size stackInitialisers = Size.ZERO;
    private Size machineInitialisers = Size.ZERO;
    private final FrameSizes stackFrames = new FrameSizes();
    private final FrameSizes machineFrames = new FrameSizes();

    static Tally ofOneClass() {
        Tally tally = new Tally();
        tally.classes = 1;
        return tally;
    }

    void count(MachineCode code, Target target) {
        Measured before = measure(code.method(), target);
        rows.add(new Row(MethodId.of(code.method()), before, new Measured(code.size(), code.frameSize()), null));
        stack = stack.plus(before.size);
        stackFrames.add(before.frameSlots, 0);
        machine = machine.plus(code.size());
        machineFrames.add(code.frameSize(), 0);
        if (code.method().isClassInitialiser()) {
            stackInitialisers = stackInitialisers.plus(before.size);
            machineInitialisers = machineInitialisers.plus(code.size());
        }
        translated++;
    }

    void fail(MethodInfo method, String message) {
        rows.add(new Row(MethodId.of(method), null, null, message));
        failures.add(message);
    }

    private static Measured measure(MethodInfo method, Target target) {
        Bytecode bytecode = method.requireCode();
        return new Measured(target.sizeOf(bytecode), bytecode.maxLocals() + bytecode.maxStack());
    }

    /** The methods of one class. They are not added up, so that a total stays small. */
    public List<Row> rows() {
        return rows;
    }

    public InitialiserShare stackInitialisers() {
        return share(stackInitialisers, stack);
    }

    public InitialiserShare machineInitialisers() {
        return share(machineInitialisers, machine);
    }

    private static InitialiserShare share(Size part, Size all) {
        return new InitialiserShare(part.instructions(), part.bytes(), all.instructions(), all.bytes());
    }

    public void add(Tally other) {
        classes += other.classes;
        translated += other.translated;
        stack = stack.plus(other.stack);
        machine = machine.plus(other.machine);
        stackInitialisers = stackInitialisers.plus(other.stackInitialisers);
        machineInitialisers = machineInitialisers.plus(other.machineInitialisers);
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
