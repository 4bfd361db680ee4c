import java.lang.invoke.MethodHandles;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** What triggers initialisation, in which order it runs, and what a failure leaves behind (JVMS 5.5). */
public class InitialisationFollowsTheSpecification {
    static int log(String text) {
        System.out.println(text);
        return 1;
    }

    interface Plain { int X = log("Plain"); }
    interface Root { int X = log("Root"); default void root() {} }
    interface Leaf extends Plain, Root { int Y = log("Leaf"); default void leaf() {} }
    interface Lazy extends Root { int Z = log("Lazy"); static void touch() {} }
    static class Base { static int inherited = log("Base"); }
    static class Derived extends Base implements Leaf { static { log("Derived"); } }
    static class Element { static final String CONSTANT = "constant"; static { log("Element"); } }
    static class Ping { static int value = Pong.value + 1; }
    static class Pong { static int value = Ping.value + 10; }
    static class Early { static final Early FIRST = new Early(); static int late = 5; final int seen = late; }
    static class Broken { static int value = 1 / Integer.parseInt("0"); static void call() {} }
    static class BrokenChild extends Broken { static int own; }
    static class Fatal { static int value; static { if (value == 0) throw new AssertionError("as it is"); } }
    static class Reflected { static int value = log("Reflected"); }
    static class Handled { static int value = log("Handled"); }
    static class Referenced { static { log("Referenced"); } }
    static class Argument { static { log("before the argument"); } Argument(int value) {} }
    static class Assigned { static int value; static { log("after the value"); } }

    static class Escaping {
        static Runnable escaped;
        static int value;

        static {
            Holder.action = () -> log("value " + value);
            Holder.action.run();
            if (value == 0) throw new IllegalStateException("late");
        }
    }

    static class Holder { static Runnable action; }

    static final CountDownLatch STARTED = new CountDownLatch(1);

    static class Slow {
        static int value;

        static {
            STARTED.countDown();
            for (int i = 0; i < 20; i++) {
                java.util.concurrent.locks.LockSupport.parkNanos(1_000_000);
                value = next();
            }
        }

        static int next() { return value + 1; }
    }

    static void attempt(Runnable action) {
        for (int i = 0; i < 2; i++) {
            try {
                action.run();
            } catch (Throwable e) {
                String cause = String.valueOf(e.getCause()).replaceAll(" \\[in thread.*", "");
                log(e + " caused by " + cause);
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        log(Element.CONSTANT + new Element[1].length + Element.class.getSimpleName() + ((Object) args instanceof Element));
        log("" + Derived.inherited);
        new Derived();
        Lazy.touch();
        log(Ping.value + " " + Pong.value + " " + Early.FIRST.seen);
        new Argument(log("argument"));
        Assigned.value = log("value");
        attempt(() -> Broken.value++);
        attempt(() -> Broken.call());
        attempt(() -> new Broken());
        attempt(() -> BrokenChild.own++);
        attempt(() -> Fatal.value++);
        attempt(() -> Escaping.value++);

        var field = Class.forName(Reflected.class.getName(), false, Reflected.class.getClassLoader()).getDeclaredField("value");
        log("found");
        field.get(null);
        var getter = MethodHandles.lookup().findStaticGetter(Handled.class, "value", int.class);
        log("looked up");
        getter.invoke();
        Supplier<Referenced> supplier = Referenced::new;
        log("captured");
        supplier.get();

        new Thread(() -> Slow.next()).start();
        STARTED.await();
        log("waited for " + Slow.value);
    }
}
