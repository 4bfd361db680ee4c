package dev.unstack.regvm.execute;

import dev.unstack.regvm.jdk.JdkCode;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.LinkingContext;
import dev.unstack.regvm.link.MethodArea;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The part of a VM that runs methods: its engine, its threads' stacks and its end. A subclass joins it to the host. */
public abstract class ExecutionContext implements LinkingContext {
    final HeapReserve reserve;

    private final VmOptions options;
    private final Engine engine;
    private final MethodArea methodArea;
    private final CallStacks stacks;
    private final GuestProcess process;

    private final AtomicInteger methodsPrepared = new AtomicInteger();

    /** Counted code stays, whatever becomes of its class, so that no count is lost. */
    private final List<Code> countedCode = new ArrayList<>();

    @SuppressWarnings("this-escape") // the parts only keep the reference
    protected ExecutionContext(VmOptions options, Engine engine) {
        this.options = options;
        this.engine = engine;
        this.reserve = new HeapReserve(options);
        this.methodArea = new MethodArea(options.classLog());
        this.stacks = new CallStacks(this);
        this.process = options.ownsProcess() ? new OwnProcess(this) : new SharedProcess(this);
    }

    /** The application class loader. */
    public abstract ClassLoader loader();

    /** The JDK's code, or null unless the VM {@link VmOptions#withJdk executes} it. */
    public abstract @Nullable JdkCode jdk();

    @Override
    public final boolean executesJdk() {
        return options.executesJdk();
    }

    /** Has an exception that tells of a fault of ours show our frames. */
    protected abstract void keepHostTrace(Throwable failure);

    /** What carries out a call that runs no guest method. */
    protected abstract Invoker invokerFor(Call call);

    /** Runs host code that calls into the program as its {@code main}. A {@link BadInputException} passes through. */
    public final Exit runAsMain(Runnable task) {
        return process.run(new MainThread(this, task));
    }

    public final VmOptions options() {
        return options;
    }

    public final Engine engine() {
        return engine;
    }

    @Override
    public final MethodArea methodArea() {
        return methodArea;
    }

    public final CallStacks stacks() {
        return stacks;
    }

    public final GuestProcess process() {
        return process;
    }

    @Override
    public final void classLoaded(GuestClass loaded) {
        engine.classLoaded(loaded);
    }

    @Override
    public final void runInitialiser(GuestMethod initialiser) {
        try {
            Interpreter.run(initialiser, Interpreter.newEntryFrame(initialiser));
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** In a shared process, the standard streams are the VM's own. */
    @Override
    public final RuntimeField systemField(RuntimeField named) {
        return options.ownsProcess() || !named.isPublic() ? named : named.movedTo(process);
    }

    /** How many methods the engine has prepared so far. */
    public final int methodsPrepared() {
        return methodsPrepared.get();
    }

    final void prepared(Code code) {
        methodsPrepared.incrementAndGet();
        if (options.counts()) {
            synchronized (countedCode) {
                countedCode.add(code);
            }
        }
    }

    /** The code of each method that an engine has prepared, with its counts if the VM {@link VmOptions#counts}. */
    public final List<Code> executions() {
        if (options.counts()) {
            synchronized (countedCode) {
                return List.copyOf(countedCode);
            }
        }
        List<Code> prepared = new ArrayList<>();
        for (GuestClass guest : methodArea.classes()) {
            for (GuestMethod method : guest.methods()) {
                Operation entry = Decoder.knownEntryOf(method);
                if (entry != null && entry != Operation.IN_HOST) {
                    prepared.add(entry.code);
                }
            }
        }
        return prepared;
    }

    /** The process of a VM that {@link VmOptions#ownsProcess owns} it. */
    public final OwnProcess ownProcess() {
        return (OwnProcess) process;
    }
}
