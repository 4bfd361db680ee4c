package app;

import java.util.*;

/** What a program sees of its process, its loader and its jar. */
public class Surroundings {
    public static class Provider implements Runnable {
        @Override
        public void run() {
            System.out.println("provided");
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(java.lang.reflect.Proxy.newProxyInstance(Surroundings.class.getClassLoader(), new Class<?>[] {Runnable.class},
                (proxy, method, arguments) -> new Throwable().getStackTrace()[1].toString()).toString().replaceAll("\\d", ""));
        Class<?> self = Surroundings.class;
        ClassLoader loader = self.getClassLoader();
        System.out.println(List.of(args) + " " + System.getProperty("colour") + " " + self.desiredAssertionStatus());
        System.out.println(System.getProperty("java.class.path") + " " + System.getProperty("sun.java.command"));
        System.out.println(loader.getName() + " " + (loader == ClassLoader.getSystemClassLoader()) + " "
                + (loader.getParent() == ClassLoader.getPlatformClassLoader()) + " " + self.getModule().isNamed());
        System.out.println(self.getProtectionDomain().getCodeSource().getLocation());
        System.out.println(self.getPackage().getName() + " " + self.getPackage().getImplementationVersion());
        System.out.println(self.getResource("messages.properties") + " " + ClassLoader.getSystemResource("app/messages.properties"));
        System.out.println(Collections.list(loader.getResources("META-INF/MANIFEST.MF")));
        System.out.println(ResourceBundle.getBundle("app.messages").getString("greeting"));
        ServiceLoader.load(Runnable.class).forEach(Runnable::run);
        System.out.println(javax.tools.ToolProvider.getSystemJavaCompiler().name());
        System.out.println(java.util.random.RandomGenerator.of("L32X64MixRandom").getClass());
        System.out.println(Class.forName("com.sun.source.tree.Tree") + " " + loader.getResource("org/objectweb/asm/Type.class"));
        System.out.println(loader.getResource("com/sun/source/tree/Tree.class"));
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + " " + main.getThreadGroup().getName() + " " + Thread.activeCount());
        System.out.println(new Scanner(System.in).hasNextLine());
        try {
            assert args.length == 0 : "assertions are on";
        } catch (AssertionError e) {
            System.out.println(e.getMessage());
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(9)));
    }
}
