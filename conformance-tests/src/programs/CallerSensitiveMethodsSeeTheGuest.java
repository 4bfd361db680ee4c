import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reflection, method handles and serialisation act with the rights of the class that calls them. */
public class CallerSensitiveMethodsSeeTheGuest {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked {
        Class<?> value() default Point.class;
    }

    record Point(@Marked int x, List<String> names) implements Serializable {
        Point {
            System.out.println("constructed " + x);
        }
    }

    enum Colour { RED { @Override public String toString() { return "red"; } } }

    sealed interface Tree permits Twig {}

    static final class Twig implements Tree {}

    static class Unserialised {
        int restored = 7;
    }

    static class Saved extends Unserialised implements Serializable {
        final Point point = new Point(1, List.of("a"));
        final Colour colour = Colour.RED;
        final Supplier<String> lambda = (Supplier<String> & Serializable) () -> "lambda";
        transient int extra = 3;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeInt(extra + 1);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            extra = in.readInt();
        }
    }

    interface Greeter {
        String name();

        default String greet() {
            return "hello " + name();
        }
    }

    static class Copyable implements Cloneable {
        static final AtomicIntegerFieldUpdater<Copyable> COUNT = AtomicIntegerFieldUpdater.newUpdater(Copyable.class, "count");
        private volatile int count = 4;

        Object copyByReflection() throws Exception {
            return Object.class.getDeclaredMethod("clone").invoke(this);
        }
    }

    private static String secret() {
        return "secret";
    }

    static void show(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.toString().replaceAll("@\\p{XDigit}+", ""));
        }
    }

    static List<String> sorted(Object[] members) {
        return Arrays.stream(members).map(Object::toString).sorted().toList();
    }

    static void serialisation() throws Exception {
        var bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Saved());
        var resolving = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                return super.resolveClass(type);
            }
        };
        show(() -> resolving.readObject().getClass());
        var copy = (Saved) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        show(() -> List.of(copy.point, copy.colour, copy.lambda.get(), copy.extra, copy.restored));
        show(() -> ObjectStreamClass.lookup(Saved.class).getSerialVersionUID() + " " + Arrays.hashCode(bytes.toByteArray()));
    }

    @SuppressWarnings("deprecation")
    public static void main(String[] args) throws Throwable {
        Class<?> self = CallerSensitiveMethodsSeeTheGuest.class;
        show(() -> self.getDeclaredMethod("secret").invoke(null));
        show(() -> Outsider.class.getDeclaredMethod("hidden").invoke(null));
        show(() -> Outsider.class.getDeclaredField("field").get(null));
        show(() -> Outsider.class.newInstance());
        show(() -> String.class.getDeclaredField("value").trySetAccessible());
        show(() -> new Copyable().copyByReflection().getClass());
        show(() -> MethodHandles.lookup() + " " + MethodHandles.lookup().hasFullPrivilegeAccess());
        show(() -> Class.class.getMethod("forName", String.class).invoke(null, "Outsider"));
        show(() -> ((MethodHandles.Lookup) MethodHandles.class.getMethod("lookup").invoke(null)).lookupClass());
        show(() -> Copyable.COUNT.incrementAndGet(new Copyable()));
        Function<Class<?>, Method[]> methods = Class::getDeclaredMethods;
        show(() -> sorted(methods.apply(Saved.class)) + " " + sorted(Saved.class.getDeclaredFields()));
        show(() -> sorted(Point.class.getDeclaredConstructors()) + " " + sorted(Point.class.getRecordComponents()));
        show(() -> Point.class.getMethod("x").getAnnotation(Marked.class).value() + " " + Point.class.getMethod("names").getGenericReturnType());
        show(() -> sorted(self.getNestMembers()) + " " + sorted(Tree.class.getPermittedSubclasses()));
        show(() -> new Object() {}.getClass().getEnclosingMethod().getName() + " " + EnumSet.allOf(Colour.class));
        MethodHandle forName = MethodHandles.lookup().findStatic(Class.class, "forName", MethodType.methodType(Class.class, String.class));
        System.out.println(forName.invoke("Outsider"));
        InvocationHandler handler = (proxy, method, arguments) -> method.isDefault() ? InvocationHandler.invokeDefault(proxy, method) : "proxy";
        show(() -> ((Greeter) Proxy.newProxyInstance(self.getClassLoader(), new Class<?>[] {Greeter.class}, handler)).greet());
        serialisation();
    }
}

class Outsider {
    private static int field;

    private Outsider() {}

    private static void hidden() {}
}
