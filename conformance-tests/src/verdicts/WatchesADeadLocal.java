// inconclusive: collector
import java.lang.ref.WeakReference;

/** The local is in scope, but is not used again. */
public class WatchesADeadLocal {
    public static void main(String[] arguments) throws Exception {
        Object object = new Object();
        WeakReference<Object> reference = new WeakReference<>(object);
        System.gc();
        System.out.println(reference.get() == null);
        System.out.println(System.getProperty("flavour"));
    }
}
