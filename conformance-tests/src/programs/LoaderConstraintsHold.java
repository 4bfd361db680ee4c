import java.io.IOException;
import java.io.InputStream;
import java.util.Set;

/** Two loaders that disagree about a class in a member's descriptor cannot share the member (JVMS 5.3.4). */
public class LoaderConstraintsHold {
    public static class Token {
        public long value = 1;
    }

    public static class Service {
        public static Token shared = new Token();

        public static Token make() { return new Token(); }

        public void accept(Token token) {}
    }

    public static class Caller implements Runnable {
        @Override
        public void run() {
            new Token();
            System.out.println(Service.make().value);
        }
    }

    public static class LateCaller implements Runnable {
        @Override
        public void run() {
            Token token = Service.make();
            System.out.println("called");
            System.out.println(token.value);
        }
    }

    public static class Reader implements Runnable {
        @Override
        public void run() {
            new Token();
            System.out.println(Service.shared.value);
        }
    }

    static class Splitting extends ClassLoader {
        final Set<String> own;

        Splitting(Set<String> own) {
            super(LoaderConstraintsHold.class.getClassLoader());
            this.own = own;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!own.contains(name)) return super.loadClass(name, resolve);
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        new Token();
        for (Class<?> user : new Class<?>[] {Caller.class, LateCaller.class, Reader.class}) {
            var loader = new Splitting(Set.of(user.getName(), Token.class.getName()));
            try {
                ((Runnable) loader.loadClass(user.getName()).getConstructor().newInstance()).run();
            } catch (LinkageError e) {
                System.out.println(e.getClass() + " " + e.getMessage().startsWith("loader constraint violation"));
            }
        }
    }
}
