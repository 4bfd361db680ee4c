import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every kind of endless recursion ends in a StackOverflowError that unwinds finally blocks and monitors. */
public class StackOverflowIsCaught {
    static int open;

    static void plain() { plain(); }

    static void guarded() {
        open++;
        try {
            guarded();
        } finally {
            open--;
        }
    }

    static synchronized void locked() { locked(); }

    static void lockedBlock() {
        synchronized (StackOverflowIsCaught.class) {
            lockedBlock();
        }
    }

    static void throughTheJdk() { Optional.of(1).ifPresent(one -> throughTheJdk()); }

    static class Chain { final Chain next = new Chain(); }

    static class HostChain extends ArrayList<Object> { final Object next = new HostChain(); }

    static class Printed {
        @Override
        public String toString() { return "(" + this + ")"; }
    }

    static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }

    static void overflow(Runnable action) {
        try {
            action.run();
        } catch (StackOverflowError e) {
            System.out.println(e + " " + e.getStackTrace().length + " " + open + " " + Thread.holdsLock(StackOverflowIsCaught.class));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        Runnable all = () -> {
            overflow(() -> plain());
            overflow(() -> guarded());
            overflow(() -> locked());
            overflow(() -> lockedBlock());
            overflow(() -> throughTheJdk());
            overflow(Chain::new);
            overflow(HostChain::new);
            overflow(() -> new Printed().toString());
            overflow(cycle::hashCode);
            System.out.println(sum(5000));
        };
        all.run();
        for (Thread thread : List.of(new Thread(all), new Thread(null, () -> System.out.println(sum(300_000)), "deep", 200 << 20))) {
            thread.start();
            thread.join();
        }
    }
}
