import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** A loader that overrides the method which the JVM calls is asked for what its classes resolve, and for no more. */
public class LoaderIsAskedAsOnJava {
    public static class Texts implements Supplier<Object> {
        @Override
        public Object get() {
            return this;
        }

        @Override
        public String toString() {
            return "a text";
        }
    }

    public static class Sums implements IntSupplier {
        private static long total;
        private final int[] squares = new int[8];

        @Override
        public synchronized int getAsInt() {
            int zero = 0;
            for (int i = 0; i < squares.length; i++) {
                squares[i] = Math.abs(-i * i);
                total += squares[i];
            }
            try {
                return (int) total / zero;
            } finally {
                return (int) total + (total < 0 ? new ArrayList<String>().size() : 0);
            }
        }
    }

    public static class Base {
        Base(Object part) {}
    }

    public static class Derived extends Base implements IntSupplier {
        public Derived() {
            super(new Object());
        }

        @Override
        public int getAsInt() {
            IntSupplier inner = () -> 7;
            return inner.getAsInt();
        }
    }

    static class Recorder extends ClassLoader {
        final Set<String> asked = new TreeSet<>();

        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            asked.add(name);
            if (!name.startsWith("LoaderIsAskedAsOnJava$")) {
                return super.loadClass(name);
            }
            try (InputStream in = getParent().getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (String name : List.of("Texts", "Sums", "Derived")) {
            Recorder loader = new Recorder();
            Object made = loader.loadClass("LoaderIsAskedAsOnJava$" + name).getConstructor().newInstance();
            System.out.println(made instanceof IntSupplier numbers ? numbers.getAsInt() : String.valueOf(made));
            System.out.println(loader.asked);
        }
    }
}
