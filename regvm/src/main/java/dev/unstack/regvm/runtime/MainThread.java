package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Privileged;
import dev.unstack.translator.classfile.BadInputException;
import org.jspecify.annotations.Nullable;

/** Does what the {@code java} launcher does: finds {@code main}, initialises its class and calls it. */
public final class MainThread implements Runnable {
    private static final String DESCRIPTOR = "([Ljava/lang/String;)V";

    private final VirtualMachine vm;
    private final String className;
    private final String[] arguments;
    private volatile @Nullable BadInputException launchFailure;

    MainThread(VirtualMachine vm, String className, String[] arguments) {
        this.vm = vm;
        this.className = className;
        this.arguments = arguments;
    }

    /** Whether this is the frame under {@code main}, where a guest's stack trace ends. */
    public static boolean isBottom(StackTraceElement frame) {
        return frame.getClassName().equals(MainThread.class.getName());
    }

    Thread start() {
        var thread = new Thread(null, this, "main");
        thread.setDaemon(false);
        thread.setContextClassLoader(vm.loader());
        vm.stacks().adopt(thread);
        thread.start();
        return thread;
    }

    void rethrowLaunchFailure() {
        BadInputException failure = launchFailure;
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void run() {
        vm.stacks().becomeMainThread();
        GuestClass mainClass;
        GuestMethod main;
        try {
            mainClass = vm.load(className);
            main = findMain(mainClass);
        } catch (BadInputException e) {
            launchFailure = e;
            return;
        }
        try {
            mainClass.initialise();
            Frame frame = main.newEntryFrame();
            frame.references[0] = arguments;
            Interpreter.run(main, frame);
        } catch (Halt ended) {
            // The process has recorded why.
        } catch (Throwable e) {
            vm.traces().adopt(e);
            vm.process().mainThreadThrew(e);
            throw Privileged.rethrow(e);
        }
    }

    private GuestMethod findMain(GuestClass mainClass) {
        try {
            mainClass.link();
        } catch (LinkageError e) {
            throw new BadInputException("cannot link class " + className + ": " + e);
        }
        if (MemberLookup.inSuperclasses(mainClass, "main", DESCRIPTOR) instanceof GuestMethod main
                && main.isPublic()
                && main.isStatic()
                && main.hasCode()) {
            return main;
        }
        throw new BadInputException("class " + className + " has no method public static void main(String[])");
    }
}
