import java.io.*;
import java.lang.invoke.MethodHandles;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** Classes defined at run time, by every route, with the errors of a definition that goes wrong. */
public class GuestsDefineClasses {
    static final ClassLoader APP = GuestsDefineClasses.class.getClassLoader();

    public static class Plugin implements Supplier<String> {
        static int calls;

        @Override
        public String get() {
            Supplier<String> lambda = () -> "call " + ++calls + " " + Helper.where();
            return lambda.get() + " in the application: " + (getClass().getClassLoader().getParent() != null);
        }
    }

    public static class Helper {
        public static String where() {
            return new Throwable().getStackTrace()[0].toString();
        }
    }

    static byte[] bytes(String name) throws IOException {
        try (InputStream in = APP.getResourceAsStream(name + ".class")) {
            return in.readAllBytes();
        }
    }

    static class Own extends SecureClassLoader {
        Own() {
            super("own", null);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            System.out.println("asked for " + name);
            try {
                return defineClass(name, ByteBuffer.wrap(bytes(name)), (CodeSource) null);
            } catch (IOException e) {
                throw new ClassNotFoundException(name);
            }
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    static class ChildFirst extends URLClassLoader {
        ChildFirst(URL[] urls) {
            super(urls, APP);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            return known != null ? known : name.endsWith("Plugin") ? findClass(name) : super.loadClass(name, resolve);
        }
    }

    static class Inheriting extends URLClassLoader {
        Inheriting(URL[] urls) {
            super(urls, null);
        }
    }

    static void run(Class<?> type) throws Exception {
        System.out.println(((Supplier<?>) type.getConstructor().newInstance()).get());
    }

    static void attempt(Callable<?> action) throws Exception {
        try {
            System.out.println(action.call());
        } catch (LinkageError | SecurityException | ClassNotFoundException | IllegalArgumentException e) {
            System.out.println(e.toString().replaceAll("@\\p{XDigit}+", ""));
        }
    }

    public static void main(String[] args) throws Exception {
        String plugin = "GuestsDefineClasses$Plugin";
        URL[] urls = {GuestsDefineClasses.class.getProtectionDomain().getCodeSource().getLocation()};
        run(new Own().loadClass(plugin));
        run(new ChildFirst(urls).loadClass(plugin));
        run(Class.forName(plugin, true, new Inheriting(urls)));
        run(URLClassLoader.newInstance(urls, null).loadClass(plugin));
        try (var loader = new URLClassLoader("named", urls, null)) {
            Class<?> type = loader.loadClass(plugin);
            run(type);
            System.out.println(loader.getClass() + " " + (type.getClassLoader() == loader) + " "
                    + type.getProtectionDomain().getCodeSource().getLocation().equals(urls[0]));
            attempt(() -> loader.loadClass("Absent"));
        }
        run(MethodHandles.lookup().defineClass(bytes(plugin)));
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes("Concealed"), true).lookupClass();
        System.out.println(hidden.isHidden() + " " + ((Supplier<?>) hidden.getDeclaredConstructor().newInstance()).get());

        Own own = new Own();
        attempt(() -> own.define(null, bytes(plugin)));
        attempt(() -> own.define(plugin, bytes(plugin)));
        attempt(() -> own.define("Other", bytes(plugin)));
        attempt(() -> own.define("java.lang.Other", bytes(plugin)));
        attempt(() -> own.define("Cut", java.util.Arrays.copyOf(bytes(plugin), 100)));
        attempt(() -> MethodHandles.lookup().defineClass(bytes(plugin)));
    }
}

class Concealed implements Supplier<String> {
    private static int count = 40;
    private int step = 2;

    private static int next(int step) {
        return count += step;
    }

    @Override
    public String get() {
        Object self = new Concealed();
        return next(((Concealed) self).step) + " " + (Concealed.class == getClass()) + " " + new Throwable().getStackTrace()[0].getClassName();
    }
}
