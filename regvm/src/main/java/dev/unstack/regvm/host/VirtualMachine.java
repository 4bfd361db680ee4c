package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.ExecutionContext;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.Invoker;
import dev.unstack.regvm.execute.SharedProcess;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.jdk.JdkCode;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.BadInputException;
import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JVM, with its own classes, threads' stacks and end. Any number can live in one process. */
public final class VirtualMachine extends ExecutionContext implements AutoCloseable {
    private final GuestLoaders loaders;
    private final ApplicationLoader loader;
    private final @Nullable JdkCode jdk;
    private final @Nullable ReflectedJdkCalls reflectedJdkCalls;
    private volatile ClassLoader systemLoader;

    public VirtualMachine(VmOptions options, Engine engine) {
        super(options, engine);
        this.loaders = new GuestLoaders(this);
        this.loader = ApplicationLoader.of(this);
        this.systemLoader = loader;
        if (options.ownsProcess()) {
            System.getProperties().putAll(options.launch().properties());
            Loaders.setSystemClassLoader(loader);
            Callers.setOwnerOfProcess(this);
        }
        if (options.executesJdk()) {
            JdkHooks.beforeExecutingJdk(process());
        }
        this.jdk = options.executesJdk() ? new JdkCode(this, loader, Substitutions::covers) : null;
        this.reflectedJdkCalls = jdk == null ? null : new ReflectedJdkCalls(jdk);
    }

    public static VirtualMachine of(GuestClass guest) {
        return (VirtualMachine) guest.context;
    }

    /**
     * Runs a program as {@code java} does, and waits for its end. If the VM owns the process it waits only for the main
     * thread: see {@link OwnProcess}.
     *
     * @throws BadInputException if the class cannot be loaded or linked, or has no {@code main}
     */
    public Exit runMain(String className, List<String> arguments) {
        return runAsMain(new Launch(this, className, arguments.toArray(new String[0])));
    }

    /**
     * Loads a class of the program by its binary name. Reflection on its {@link GuestClass#type} runs on this VM.
     *
     * @throws BadInputException if there is no such class, or it is malformed
     */
    public GuestClass load(String className) {
        try {
            GuestClass guest = Namespace.guestOf(Class.forName(className.replace('/', '.'), false, systemLoader));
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

    @Override
    public ClassLoader loader() {
        return loader;
    }

    @Override
    public @Nullable JdkCode jdk() {
        return jdk;
    }

    @Nullable
    ReflectedJdkCalls reflectedJdkCalls() {
        return reflectedJdkCalls;
    }

    /** The application loader, unless the program has put one of its own in that place. */
    ClassLoader systemLoader() {
        return systemLoader;
    }

    void replaceSystemLoader(ClassLoader replacement) {
        systemLoader = replacement;
        if (options().ownsProcess()) {
            Loaders.setSystemClassLoader(replacement);
        }
    }

    public GuestLoaders loaders() {
        return loaders;
    }

    @Override
    public void adopt(Throwable exception) {
        StackTraces.adopt(exception, this);
    }

    @Override
    public MethodHandle interpreting(GuestMethod method) {
        return HostEntries.interpreting(method);
    }

    @Override
    public void willUse(Class<?> owner, String name) {
        JdkHooks.beforeUseOf(owner, name, process(), methodArea().size());
    }

    @Override
    protected void keepHostTrace(Throwable failure) {
        StackTraces.keepHostTrace(failure);
    }

    @Override
    protected Invoker invokerFor(Call call) {
        return HostCall.of(call).invoker();
    }

    /** Ends the program if it still runs. Threads that it left behind are interrupted, and unwind. */
    @Override
    public void close() {
        if (process() instanceof SharedProcess shared) {
            shared.close();
            loader.closeFiles();
        }
    }
}
