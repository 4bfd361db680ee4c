import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;

/** No argument, register, inline cache or compiled method keeps alive what {@code java} would collect. */
public class DroppedObjectsAreCollected {
    static WeakReference<Object> watched;

    static <T> T watch(T object) {
        watched = new WeakReference<>(object);
        return object;
    }

    static void report(String what) {
        for (int i = 0; i < 3 && watched.get() != null; i++) {
            System.gc();
        }
        System.out.println(what + (watched.get() == null ? " is collected" : " is kept"));
    }

    static class Later {
        static void drop(Object argument) {
            argument = null;
            report("the argument of a class that was not loaded");
        }
    }

    static class Dropper implements Consumer<Object> {
        @Override
        public void accept(Object argument) {
            argument = null;
            report("the argument of an interface call");
        }
    }

    interface Sink {
        void take(Object argument);
    }

    static class LateSink implements Sink {
        @Override
        public void take(Object argument) {
            argument = null;
            report("the argument of an interface that was not loaded");
        }
    }

    static void passOn(long pad, Object argument, int levels) {
        if (levels > 0) {
            passOn(pad, first(argument, argument = null), levels - 1);
        } else {
            argument = null;
            report("an argument that was passed on");
        }
    }

    static Object first(Object first, Object second) {
        return first;
    }

    public static class Plugin implements Runnable {
        static int calls;

        @Override
        public void run() {
            for (int i = 0; i < 10; i++) {
                calls += i;
            }
        }
    }

    static byte[] plugin() throws Exception {
        try (InputStream in = Plugin.class.getResourceAsStream("DroppedObjectsAreCollected$Plugin.class")) {
            return in.readAllBytes();
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static void use(Class<?> type) throws Exception {
        var plugin = (Runnable) watch(type).getConstructor().newInstance();
        for (int i = 0; i < 100; i++) {
            plugin.run();
        }
    }

    static void fail(Object held) {
        throw new IllegalStateException();
    }

    public static void main(String[] args) throws Exception {
        Later.drop(watch(new Object()));
        Consumer<Object> dropper = new Dropper();
        dropper.accept(watch(new Object()));
        Object sink = Class.forName("DroppedObjectsAreCollected$LateSink").getDeclaredConstructor().newInstance();
        ((Sink) sink).take(watch(new Object()));
        for (int round = 0; round < 3; round++) {
            passOn(0, watch(new int[1]), 3);
        }
        use(new Loader().define(plugin()));
        report("a class of a dropped loader");
        use(MethodHandles.lookup().defineHiddenClass(plugin(), true).lookupClass());
        report("a hidden class");

        var thread = new Thread(() -> fail(watch(new Object())));
        thread.setUncaughtExceptionHandler((ended, exception) -> {});
        thread.start();
        thread.join();
        report("a local of a thread that threw");
    }
}
