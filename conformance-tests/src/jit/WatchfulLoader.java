import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A class loader that tells when it is asked for a class, and that is let go of after its code has got hot. */
public class WatchfulLoader extends ClassLoader {
    public static class Plugin implements IntUnaryOperator {
        @Override
        public int applyAsInt(int value) {
            return value < 0 ? PluginPart.negate(value) : value + 1;
        }
    }

    static class PluginPart { static int negate(int value) { return -value; } }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("WatchfulLoader$Plugin")) {
            return super.loadClass(name, resolve);
        }
        System.out.println("asked for " + name);
        try (InputStream in = WatchfulLoader.class.getResourceAsStream(name + ".class")) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    static WeakReference<ClassLoader> usePlugin() throws ReflectiveOperationException {
        ClassLoader loader = new WatchfulLoader();
        var plugin = (IntUnaryOperator) loader.loadClass("WatchfulLoader$Plugin").getConstructor().newInstance();
        // The JDK makes the calls, since an inline cache of the interpreter would hold on to the class.
        System.out.println(IntStream.range(0, 1000).map(plugin).sum());
        System.out.println(IntStream.of(-5).map(plugin).sum());
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws ReflectiveOperationException, InterruptedException {
        WeakReference<ClassLoader> loader = usePlugin();
        // HotSpot holds a class for as long as it is compiling one of its methods, so one collection may not do.
        for (int attempt = 0; attempt < 100 && loader.get() != null; attempt++) {
            System.gc();
            Thread.sleep(attempt);
        }
        System.out.println(loader.get() == null ? "unloaded" : "kept");
    }
}
