import java.lang.ref.WeakReference;

/** No frame that has returned, and no slot that was overwritten or popped, keeps an object alive. */
public class UnreachableObjectsAreCollected {
    static WeakReference<Object> watched;

    static Object watch() {
        Object object = new int[100];
        watched = new WeakReference<>(object);
        return object;
    }

    static void report(String where) {
        System.gc();
        System.out.println(where + (watched.get() == null ? " collected" : " kept"));
    }

    static int use(int a, int b, int c, Object object) {
        Object copy = object;
        return copy.hashCode();
    }

    static void fail(int a, int b, int c, Object object) {
        throw new IllegalStateException();
    }

    public static void main(String[] args) {
        Object local = watch();
        local = null;
        report("cleared local");
        watch();
        report("unused result");
        use(1, 2, 3, watch());
        report("argument");
        try {
            fail(1, 2, 3, watch());
        } catch (IllegalStateException e) {
            report("unwound frame");
        }
        Object[] holder = {watch()};
        holder[0] = null;
        report("array element");
        {
            Object scoped = watch();
            scoped.hashCode();
        }
        int reusesTheSlot = args.length;
        report("slot reused by " + reusesTheSlot);
        local = watch();
        report("live local");
        java.lang.ref.Reference.reachabilityFence(local);
    }
}
