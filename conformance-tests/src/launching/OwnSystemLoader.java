/** Is named as the system class loader, and as the main class. */
public class OwnSystemLoader extends ClassLoader {
    public OwnSystemLoader(ClassLoader parent) {
        super(parent);
    }

    @Override
    public Class<?> loadClass(String name) throws ClassNotFoundException {
        System.out.println("asked for " + name);
        return super.loadClass(name);
    }

    public static void main(String[] arguments) {
        ClassLoader system = ClassLoader.getSystemClassLoader();
        System.out.println(system.getClass() + " under " + system.getParent().getClass());
        System.out.println(Thread.currentThread().getContextClassLoader() == system);
        System.out.println(System.getProperty("java.system.class.loader"));
    }
}
