package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.LANG;
import static dev.unstack.regvm.unsafe.Internals.TRUSTED;
import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.read;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;
import static dev.unstack.regvm.unsafe.Internals.write;

import java.lang.invoke.MethodType;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stacks, numbers and groups of threads, and the end of the process. */
public final class Threads {

    private static final long ID = ByOffset.offsetOf(Thread.class, "tid");

    private Threads() {}

    /** The id by which the JVM knows a thread, whatever an override or a patch makes {@code getId} say. */
    public static long realIdOf(Thread thread) {
        return UNSAFE.getLong(thread, ID);
    }

    /** The stack size that a thread was made with, or zero for the default. */
    public static long stackSizeOf(Thread thread) {
        Object holder = stackSizeHolder(thread);
        return holder == null ? 0 : UNSAFE.getLong(holder, stackSizeOffset(holder));
    }

    public static void setStackSize(Thread unstarted, long bytes) {
        Object holder = stackSizeHolder(unstarted);
        if (holder != null) {
            UNSAFE.putLong(holder, stackSizeOffset(holder), bytes);
        }
    }

    private static long stackSizeOffset(Object holder) {
        return ByOffset.offsetOf(holder instanceof Thread ? Thread.class : holder.getClass(), "stackSize");
    }

    private static @Nullable Object stackSizeHolder(Thread thread) {
        return Runtime.version().feature() < 19 ? thread : read(Thread.class, "holder", thread);
    }

    /**
     * Gives the running thread the number of the one that launched it, and takes that one out of its thread group. The
     * running thread must have started: from JDK 24 the host knows a monitor's owner by its number at the start.
     */
    public static void takePlaceOf(Thread launcher) {
        Thread current = Thread.currentThread();
        UNSAFE.putLong(launcher, ID, UNSAFE.getAndSetLong(current, ID, realIdOf(launcher)));
        launcher.setName("DestroyJavaVM");
        ThreadGroup group = launcher.getThreadGroup();
        if (stackSizeHolder(launcher) instanceof Thread) {
            try {
                Members.unchecked(ThreadGroup.class.getDeclaredMethod("remove", Thread.class))
                        .invoke(group, launcher);
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        } else if (group.getParent() != null) {
            Object holder = Objects.requireNonNull(stackSizeHolder(launcher));
            write(holder.getClass(), "group", holder, group.getParent());
        }
    }

    /** Not by {@code LockSupport}, where a hook would take this for a timeout of the program's. */
    public static void parkUnnoticed(int millis) {
        UNSAFE.park(false, millis * 1_000_000L);
    }

    /** Runs an action as the process ends, after every hook of {@link Runtime#addShutdownHook} has finished. */
    public static void afterShutdownHooks(Runnable action) {
        int lastSlot = 9;
        LANG.registerShutdownHook(lastSlot, true, action);
    }

    @SuppressWarnings("unchecked") // the type that the field is declared with
    public static Set<StackWalker.Option> optionsOf(StackWalker walker) {
        return (Set<StackWalker.Option>) Objects.requireNonNull(read(StackWalker.class, "options", walker));
    }

    /** Ends the process with no check of a security manager, as the launcher of {@code java} does. */
    public static void halt(int status) {
        try {
            TRUSTED.findStatic(
                            Class.forName("java.lang.Shutdown"), "halt", MethodType.methodType(void.class, int.class))
                    .invokeExact(status);
        } catch (Throwable e) {
            throw unsupportedJdk(e);
        }
    }

    public static boolean hasOwnHandler(Thread thread) {
        return read(Thread.class, "uncaughtExceptionHandler", thread) != null;
    }

    /** The context class loader, whatever the class of the thread has made of its getter. */
    public static @Nullable ClassLoader contextLoaderOf(Thread thread) {
        return (ClassLoader) read(Thread.class, "contextClassLoader", thread);
    }
}
