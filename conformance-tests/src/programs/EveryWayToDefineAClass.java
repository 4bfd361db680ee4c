import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.security.SecureClassLoader;
import java.util.concurrent.Callable;

/** However a class is defined, it is guest code, and the JDK's checks come in their own order. */
public class EveryWayToDefineAClass {
    interface Definer {
        Class<?> define(byte[] bytes) throws IllegalAccessException;
    }

    static class First {}

    static class Second {}

    static class Secret {
        static final Object DATA = data();

        static Object data() {
            try {
                return MethodHandles.classData(MethodHandles.lookup(), "_", Object.class);
            } catch (IllegalAccessException e) {
                return e;
            }
        }
    }

    static class Open extends SecureClassLoader {
        Class<?> array(String name, byte[] bytes, int offset, int length) {
            return defineClass(name, bytes, offset, length);
        }

        Class<?> buffer(ByteBuffer bytes) {
            return defineClass(null, bytes, (java.security.CodeSource) null);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        byte[] first = bytes("First");
        String name = "EveryWayToDefineAClass$First";
        show("direct buffer", () -> {
            ByteBuffer buffer = ByteBuffer.allocateDirect(first.length + 3).position(3).put(first).position(3);
            return new Open().buffer(buffer) + " at " + buffer.position();
        });
        show("past the end", () -> new Open().array(name, first, 1, first.length));
        show("negative", () -> new Open().array(name, first, 0, -1));
        show("null", () -> new Open().array(name, null, 0, 1));
        show("forbidden name", () -> new Open().array("java.lang.First", new byte[3], 0, 3));
        show("illegal name", () -> new Open().array("a/First", new byte[3], 0, 3));
        show("wrong name", () -> new Open().array("Other", first, 0, first.length));
        show("cut short", () -> new Open().array(name, first, 0, first.length - 1));
        show("twice", () -> {
            Open loader = new Open();
            loader.array(name, first, 0, first.length);
            return loader.array(name, first, 0, first.length);
        });

        Lookup lookup = MethodHandles.lookup();
        System.out.println(lookup.bind(lookup, "defineClass", MethodType.methodType(Class.class, byte[].class))
                .invoke(first));
        Definer byReference = lookup::defineClass;
        show("by reference", () -> byReference.define(bytes("Second")));
        show("no rights", () -> MethodHandles.publicLookup().defineClass(new byte[3]));
        show("garbage", () -> lookup.defineClass(new byte[3]));
        for (Lookup hidden : new Lookup[] {
            lookup.defineHiddenClass(bytes("Secret"), false),
            lookup.defineHiddenClassWithClassData(bytes("Secret"), "a secret", true)
        }) {
            System.out.println(hidden.findStaticGetter(hidden.lookupClass(), "DATA", Object.class).invoke());
        }
    }

    private static byte[] bytes(String nested) throws Exception {
        try (InputStream in = ClassLoader.getSystemResourceAsStream("EveryWayToDefineAClass$" + nested + ".class")) {
            return in.readAllBytes();
        }
    }

    private static void show(String what, Callable<Object> attempt) {
        try {
            System.out.println(what + ": " + attempt.call());
        } catch (Exception | LinkageError e) {
            System.out.println(what + ": " + e.getClass().getName());
        }
    }
}
