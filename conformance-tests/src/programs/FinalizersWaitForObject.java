import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.IntFunction;

/** JLS 12.6.1: an object is finalised if and only if the constructor of {@code Object} has run on it. */
@SuppressWarnings({"deprecation", "removal"})
public class FinalizersWaitForObject {
    static final Set<Integer> finalised = new ConcurrentSkipListSet<>();

    static int failIf(int number, int bad) {
        if (number % 10 == bad) {
            throw new IllegalArgumentException();
        }
        return number;
    }

    static class Guarded {
        int number = -1;

        Guarded(int number) {
            this(failIf(number, 1), true);
        }

        private Guarded(int number, boolean checked) {
            this.number = number;
            failIf(number, 2);
        }
    }

    static class Watched extends Guarded {
        Watched(int number) {
            super(failIf(number, 3));
        }

        @Override
        protected void finalize() {
            finalised.add(number);
        }
    }

    static void attempt(int first, IntFunction<Guarded> maker) {
        for (int number = first; number < first + 5; number++) {
            try {
                maker.apply(number);
            } catch (IllegalArgumentException e) {
                System.out.println(number + " fails in " + e.getStackTrace()[1].getLineNumber());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        attempt(10, number -> new Watched(failIf(number, 4)));
        attempt(20, Watched::new);
        attempt(30, Guarded::new);
        for (int i = 0; i < 3 || (finalised.size() < 5 && i < 200); i++) {
            System.gc();
            Thread.sleep(10);
            System.runFinalization();
        }
        System.out.println(finalised);
    }
}
