package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.ApplicationLoader;
import dev.unstack.regvm.host.Namespace;
import dev.unstack.regvm.host.Privileged;
import dev.unstack.regvm.host.StackTraces;
import dev.unstack.translator.classfile.BadInputException;
import java.util.List;

/** One JVM, with its own classes, threads' stacks and end. Any number can live in one process. */
public final class VirtualMachine implements AutoCloseable {
    final HeapReserve reserve;
    private final VmOptions options;
    private final Engine engine;
    private final MethodArea methodArea;
    private final CallStacks stacks;
    private final GuestProcess process;
    private final StackTraces traces;
    private final ApplicationLoader loader;

    public VirtualMachine(VmOptions options, Engine engine) {
        this.options = options;
        this.engine = engine;
        this.reserve = new HeapReserve(options);
        this.methodArea = new MethodArea(this);
        this.stacks = new CallStacks(this);
        this.process = new GuestProcess(this, options);
        this.traces = new StackTraces(this);
        this.loader = new ApplicationLoader(this, options.source(), ClassLoader.getSystemClassLoader());
        loader.clearAssertionStatus();
        loader.setDefaultAssertionStatus(options.enablesAssertions());
        if (options.ownsProcess()) {
            Privileged.setSystemClassLoader(loader);
        }
    }

    /**
     * Runs a program as {@code java} does, and waits for its end. If the VM owns the process, {@code System.exit} never
     * returns here; and if such a program is stopped, its threads stay parked, so end the process with {@code halt}.
     *
     * @throws BadInputException if the class cannot be loaded or linked, or has no {@code main}
     */
    public Exit runMain(String className, List<String> arguments) {
        return runAsMain(new Launch(this, className, arguments.toArray(new String[0])));
    }

    /** As {@link #runMain}, for host code that calls into the program. A {@link BadInputException} passes through. */
    public Exit runAsMain(Runnable task) {
        return process.run(new MainThread(this, task));
    }

    /**
     * Loads a class of the program by its binary name. Reflection on its {@link GuestClass#type} runs on this VM.
     *
     * @throws BadInputException if there is no such class, or it is malformed
     */
    public GuestClass load(String className) {
        try {
            GuestClass guest = Namespace.guestOf(Class.forName(className.replace('/', '.'), false, loader));
            if (guest == null) {
                throw new BadInputException(className + " is a class of the JDK, not of the program");
            }
            return guest;
        } catch (ClassNotFoundException e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw new BadInputException("cannot find class " + className + cause);
        } catch (LinkageError | SecurityException e) {
            throw new BadInputException("cannot load class " + className + ": " + e);
        }
    }

    /** The code of each method that an engine has prepared, with its counts if the VM {@link VmOptions#counts}. */
    public List<Code> executions() {
        return methodArea.preparedCode();
    }

    /** Runs an action as the real process ends, after the guest's shutdown hooks, or when the guest halts it. */
    public void atProcessEnd(Runnable action) {
        process.atEnd(action);
    }

    public VmOptions options() {
        return options;
    }

    public Engine engine() {
        return engine;
    }

    public ClassLoader loader() {
        return loader;
    }

    public MethodArea methodArea() {
        return methodArea;
    }

    public CallStacks stacks() {
        return stacks;
    }

    public GuestProcess process() {
        return process;
    }

    public StackTraces traces() {
        return traces;
    }

    /** Ends the program if it still runs. Threads that it left behind are interrupted, and unwind. */
    @Override
    public void close() {
        process.close();
        loader.closeResources();
    }
}
