// agree: once all are given
import java.lang.reflect.Proxy;

/** Prints names and messages that the JVM chooses. */
public class NamesGeneratedClasses {
    public static void main(String[] arguments) throws Exception {
        Runnable lambda = () -> {};
        ClassLoader loader = NamesGeneratedClasses.class.getClassLoader();
        Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {Runnable.class}, (self, method, values) -> null);
        System.out.println(lambda + " " + lambda.getClass().getSimpleName() + " " + proxy.getClass().getName());
        System.out.println(loader + " " + loader.getClass().getSimpleName());
        try {
            new ClassLoader() {
                {
                    defineClass(null, new byte[] {1, 2, 3, 4, 0, 0, 0, 61, 0, 0}, 0, 10);
                }
            };
        } catch (ClassFormatError e) {
            System.out.println(e);
        }
        System.out.println(System.getProperty("flavour"));
    }
}
