import java.io.*;
import java.lang.invoke.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.logging.*;
import java.util.stream.*;

/** Traces, callers and the nearest user loader are the guest's, however the JDK comes to read them. */
public class StackIsReadByAnyRoute {
    record Point(int x) implements Serializable {}

    static void show(String what, StackTraceElement[] frames) {
        System.out.println(what + ": " + Stream.of(frames)
                .filter(frame -> !frame.getClassName().contains("$$Lambda"))
                .map(frame -> frame.getClassName().replaceAll("(?i)(proxy)\\d+", "$1") + "." + frame.getMethodName() + ":" + frame.getLineNumber())
                .toList());
    }

    static void attempt(String what, Callable<?> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Throwable e) {
            show(what + " threw " + e.toString().replaceAll("0x\\p{XDigit}+|@\\p{XDigit}+", ""), e.getStackTrace());
        }
    }

    static Object callerBy(Supplier<Class<?>> walker) {
        return walker.get();
    }

    static void exceptions() throws Throwable {
        Supplier<Throwable> maker = Error::new;
        show("constructor reference", maker.get().getStackTrace());
        show("reflection", Error.class.getConstructor().newInstance().getStackTrace());
        MethodHandle handle = MethodHandles.lookup().findConstructor(Error.class, MethodType.methodType(void.class));
        show("handle", ((Error) handle.invokeExact()).getStackTrace());
        var task = new FutureTask<>(() -> List.of().get(1));
        task.run();
        try {
            task.get();
        } catch (ExecutionException e) {
            show("caught by the JDK", e.getCause().getStackTrace());
        }
        var byVm = new FutureTask<>(() -> 1 / List.of().size());
        byVm.run();
        try {
            byVm.get();
        } catch (ExecutionException e) {
            show("made by the JVM", e.getCause().getStackTrace());
        }
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(maker.get());
        show("serialised", ((Throwable) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()).getStackTrace());
        Throwable old = maker.get();
        UnaryOperator<Throwable> fill = Throwable::fillInStackTrace;
        show("filled in again", fill.apply(old).getStackTrace());
        Runnable dump = Thread::dumpStack;
        dump.run();
    }

    static void threads() throws Exception {
        Supplier<StackTraceElement[]> own = Thread.currentThread()::getStackTrace;
        show("own thread", own.get());
        var threads = ManagementFactory.getThreadMXBean();
        long id = Thread.currentThread().getId();
        show("management", threads.getThreadInfo(id, 99).getStackTrace());
        show("management, cut", threads.getThreadInfo(id, 4).getStackTrace());
        synchronized (threads) {
            ThreadInfo info = threads.getThreadInfo(new long[] {id}, true, true)[0];
            for (MonitorInfo monitor : info.getLockedMonitors()) {
                System.out.println(monitor.getLockedStackDepth() + " " + monitor.getLockedStackFrame().getMethodName());
            }
        }
        show("all threads", Thread.getAllStackTraces().get(Thread.currentThread()));
        var gate = new CountDownLatch(1);
        var other = new Thread(() -> attempt("waited", () -> gate.await(1, TimeUnit.HOURS)));
        other.start();
        while (other.getState() != Thread.State.TIMED_WAITING) {
            Thread.sleep(1);
        }
        show("another thread", other.getStackTrace());
        show("by management", threads.getThreadInfo(other.getId(), 99).getStackTrace());
        gate.countDown();
        other.join();
    }

    static void walks() {
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        attempt("caller", () -> callerBy(() -> walker.getCallerClass()));
        attempt("walk by reflection", () -> StackWalker.class.getMethod("walk", Function.class).invoke(walker, (Function<Stream<StackWalker.StackFrame>, ?>) s -> s.map(f -> f.getMethodName()).toList()));
        Consumer<Consumer<StackWalker.StackFrame>> each = walker::forEach;
        each.accept(System.out::println);
    }

    static void logging() {
        Logger logger = Logger.getLogger("routes");
        logger.setUseParentHandlers(false);
        logger.addHandler(new StreamHandler() {
            @Override
            public void publish(LogRecord record) {
                System.out.println(record.getMessage() + " from " + record.getSourceClassName() + "." + record.getSourceMethodName());
            }
        });
        logger.log(new LogRecord(Level.INFO, "a record"));
        System.getLogger("routes").log(System.Logger.Level.INFO, "the system's logger");
        List.of("the JDK's call").forEach(logger::info);
    }

    static void callers() {
        attempt("access", () -> String.class.getDeclaredField("value").get(""));
        attempt("opening", () -> {
            String.class.getDeclaredField("value").setAccessible(true);
            return null;
        });
        attempt("lookup", () -> MethodHandles.lookup());
        Supplier<MethodHandles.Lookup> lookup = MethodHandles::lookup;
        attempt("lookup by reference", () -> lookup.get().lookupClass().getNestHost());
        attempt("lookup by reflection", () -> MethodHandles.class.getMethod("lookup").invoke(null));
        attempt("forName by reflection", () -> Class.class.getMethod("forName", String.class).invoke(null, Point.class.getName()));
        attempt("forName by handle", () -> {
            try {
                return MethodHandles.lookup().findStatic(Class.class, "forName", MethodType.methodType(Class.class, String.class)).invoke(Point.class.getName());
            } catch (Throwable e) {
                return e;
            }
        });
        attempt("service", () -> ServiceLoader.load(Point.class).findFirst());
        attempt("bundle", () -> ResourceBundle.getBundle("absent", Locale.ROOT));
        attempt("updater", () -> java.util.concurrent.atomic.AtomicIntegerFieldUpdater.newUpdater(StackIsReadByAnyRoute.class, "count").get(new StackIsReadByAnyRoute()));
        attempt("foreign updater", () -> java.util.concurrent.atomic.AtomicIntegerFieldUpdater.newUpdater(FutureTask.class, "state"));
        attempt("export", () -> Object.class.getModule().addExports("sun.nio.ch", Point.class.getModule()));
        attempt("library", () -> {
            System.loadLibrary("");
            return null;
        });
        attempt("proxy", () -> Proxy.newProxyInstance(Point.class.getClassLoader(), new Class<?>[] {Runnable.class}, (p, m, a) -> { throw new IOException(); }).toString());
    }

    private volatile int count = 4;

    public static void main(String[] args) throws Throwable {
        exceptions();
        threads();
        walks();
        logging();
        callers();
    }
}
