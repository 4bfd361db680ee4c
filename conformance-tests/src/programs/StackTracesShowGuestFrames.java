import java.lang.StackWalker.Option;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;

/** Traces and stack walks hold the program's frames and the JDK's, with their lines, and no others. */
public class StackTracesShowGuestFrames {
    static class Failure extends RuntimeException {
        Failure() {
            this("failure");
        }

        Failure(String message) {
            super(message);
        }
    }

    static class Traceless extends Exception {
        @Override
        public Throwable fillInStackTrace() {
            return this;
        }
    }

    static class Refilled extends Exception {
        @Override
        public Throwable fillInStackTrace() {
            return super.fillInStackTrace();
        }
    }

    static class Key {
        @Override
        public int hashCode() {
            throw new Failure();
        }
    }

    static class Initialised {
        static final Throwable WHERE = new Throwable("initialiser");
    }

    static class Sized extends java.util.ArrayList<String> {
        Sized(int size) {
            super(size);
        }
    }

    interface Action {
        void run() throws Throwable;
    }

    static void attempt(Action action) {
        try {
            action.run();
        } catch (Throwable e) {
            e.printStackTrace(System.out);
        }
    }

    public static void fail() {
        throw new Failure();
    }

    static int depth(int n) {
        return n == 0 ? new Throwable().getStackTrace().length : depth(n - 1);
    }

    static Class<?> caller() {
        return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    }

    static class Asker {
        static Class<?> ask() {
            return caller();
        }
    }

    public static void walk() {
        StackWalker.getInstance().forEach(frame -> System.out.println(frame + " " + frame.getByteCodeIndex()));
        List<String> frames = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE)
                .walk(all -> all.limit(2).map(frame -> frame.getDeclaringClass() + frame.getDescriptor() + frame.getLineNumber()).toList());
        System.out.println(frames + " " + StackWalker.getInstance(Option.SHOW_REFLECT_FRAMES).walk(all -> all.count()));
    }

    public static void main(String[] args) throws Exception {
        Class<?> self = StackTracesShowGuestFrames.class;
        attempt(() -> fail());
        attempt(() -> new HashMap<>().put(new Key(), 1));
        attempt(() -> Integer.parseInt("x"));
        attempt(() -> new Sized(-1));
        attempt(() -> { throw new Traceless(); });
        attempt(() -> { throw new Refilled(); });
        attempt(() -> { throw Initialised.WHERE; });
        attempt(() -> { throw Initialised.WHERE.fillInStackTrace(); });
        attempt(() -> self.getMethod("fail").invoke(null));
        attempt(() -> Integer.class.getMethod("valueOf", String.class).invoke(null, "x"));
        attempt(() -> { throw Failure.class.getDeclaredConstructor().newInstance(); });
        attempt(() -> MethodHandles.lookup().findStatic(self, "fail", MethodType.methodType(void.class)).invoke());
        attempt(() -> Class.forName("no.Such"));
        attempt(() -> Optional.empty().orElseThrow(Failure::new));
        attempt(() -> List.of("1", "x").stream().map(text -> Integer.valueOf(text)).forEach(System.out::println));
        attempt(() -> {
            var task = new FutureTask<Void>(() -> fail(), null);
            new Thread(task).start();
            task.get();
        });
        attempt(() -> {
            try (AutoCloseable resource = () -> fail()) {
                throw new IllegalStateException("first", new Failure());
            }
        });
        attempt(() -> {
            var empty = java.util.Collections.emptyIterator();
            java.util.stream.Stream.of(1).onClose(empty::next).onClose(empty::remove).close();
        });
        var text = java.util.concurrent.CompletableFuture.completedFuture("x");
        text.thenApply(Integer::parseInt).whenComplete((value, madeEarlier) -> madeEarlier.printStackTrace(System.out));
        Thread.dumpStack();
        System.out.println(List.of(Thread.currentThread().getStackTrace()));
        System.out.println(depth(10) + " " + depth(2000) + " " + Asker.ask());
        Optional.of(1).ifPresent(one -> walk());
        self.getMethod("walk").invoke(null);
        StackTraceElement top = new Throwable().getStackTrace()[0];
        System.out.println(top.getClassLoaderName() + " " + top.getModuleName() + " " + top.getFileName());
    }
}
