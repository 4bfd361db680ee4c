package dev.unstack.regvm.execute;

import dev.unstack.regvm.launch.Assertions;
import dev.unstack.regvm.launch.LaunchOptions;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.MethodInfo;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a VM runs. Immutable: start from {@link #of} and change what differs. */
public final class VmOptions {
    /** The stack size that {@code java} gives a thread on 64-bit Linux. */
    public static final long DEFAULT_STACK_SIZE = 1 << 20;

    public static final long NO_STEP_LIMIT = Long.MAX_VALUE;

    private final ClassSource source;
    private InputStream in = System.in;
    private PrintStream out = System.out;
    private PrintStream err = System.err;
    private boolean ownsProcess;
    private long stackSize = DEFAULT_STACK_SIZE;
    private LaunchOptions launch = LaunchOptions.NONE;
    private @Nullable PrintStream classLog;
    private boolean counts;
    private @Nullable Predicate<MethodInfo> countedRegion;
    private long stepLimit = NO_STEP_LIMIT;
    private @Nullable Observer observer;
    private boolean distrustsCode;
    private boolean executesJdk;

    private VmOptions(ClassSource source) {
        this.source = source;
    }

    /** The options of a VM that shares its process, and its streams, with whoever made it. */
    public static VmOptions of(ClassSource source) {
        return new VmOptions(source);
    }

    private VmOptions copy() {
        var copy = new VmOptions(source);
        copy.in = in;
        copy.out = out;
        copy.err = err;
        copy.ownsProcess = ownsProcess;
        copy.stackSize = stackSize;
        copy.launch = launch;
        copy.classLog = classLog;
        copy.counts = counts;
        copy.countedRegion = countedRegion;
        copy.stepLimit = stepLimit;
        copy.observer = observer;
        copy.distrustsCode = distrustsCode;
        copy.executesJdk = executesJdk;
        return copy;
    }

    /** What guest code finds in {@code System.in}, {@code out} and {@code err}, unless the VM owns the process. */
    public VmOptions withStreams(InputStream newIn, PrintStream newOut, PrintStream newErr) {
        VmOptions copy = copy();
        copy.in = newIn;
        copy.out = newOut;
        copy.err = newErr;
        return copy;
    }

    /** Gives the guest the real streams, the real {@code System.exit}, and the place of the system class loader. */
    public VmOptions owningProcess() {
        VmOptions copy = copy();
        copy.ownsProcess = true;
        return copy;
    }

    /** As {@code -Xss}. */
    public VmOptions withStackSize(long bytes) {
        VmOptions copy = copy();
        copy.stackSize = bytes;
        return copy;
    }

    /** As {@code -ea}. */
    public VmOptions withAssertions(boolean enabled) {
        return withLaunch(launch.withAssertions(Assertions.all(enabled)));
    }

    public VmOptions withLaunch(LaunchOptions newLaunch) {
        VmOptions copy = copy();
        copy.launch = newLaunch;
        return copy;
    }

    /** As {@code -verbose:class}. */
    public VmOptions withClassLog(@Nullable PrintStream log) {
        VmOptions copy = copy();
        copy.classLog = log;
        return copy;
    }

    /** Counts every instruction; see {@link ExecutionContext#executions}. */
    public VmOptions withCounting(boolean enabled) {
        VmOptions copy = copy();
        copy.counts = enabled;
        return copy;
    }

    /** Counts an instruction only while one of these methods is on its thread's stack; with null, always. */
    public VmOptions withCountedRegion(@Nullable Predicate<MethodInfo> methods) {
        VmOptions copy = copy();
        copy.countedRegion = methods;
        return copy;
    }

    /** Stops the program after this many instructions, on all threads together. They are charged a block at a time. */
    public VmOptions withStepLimit(long instructions) {
        VmOptions copy = copy();
        copy.stepLimit = instructions;
        return copy;
    }

    public VmOptions withObserver(@Nullable Observer newObserver) {
        VmOptions copy = copy();
        copy.observer = newObserver;
        return copy;
    }

    /** Checks the types at each field access, so that a faulty pass cannot damage the host's heap. */
    public VmOptions withUntrustedCode(boolean untrusted) {
        VmOptions copy = copy();
        copy.distrustsCode = untrusted;
        return copy;
    }

    /** Has the engine, which must be an interpreter, execute the JDK's Java code too. */
    public VmOptions withJdk(boolean executed) {
        VmOptions copy = copy();
        copy.executesJdk = executed;
        return copy;
    }

    public boolean executesJdk() {
        return executesJdk;
    }

    public ClassSource source() {
        return source;
    }

    InputStream in() {
        return in;
    }

    PrintStream out() {
        return out;
    }

    PrintStream err() {
        return err;
    }

    public boolean ownsProcess() {
        return ownsProcess;
    }

    public long stackSize() {
        return stackSize;
    }

    public LaunchOptions launch() {
        return launch;
    }

    @Nullable
    PrintStream classLog() {
        return classLog;
    }

    public boolean counts() {
        return counts;
    }

    @Nullable
    Predicate<MethodInfo> countedRegion() {
        return countedRegion;
    }

    public long stepLimit() {
        return stepLimit;
    }

    public @Nullable Observer observer() {
        return observer;
    }

    public boolean distrustsCode() {
        return distrustsCode;
    }
}
