import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.*;

/** Methods that ask about the JVM answer for the guest when a method reference, reflection or the JDK calls them. */
public class IndirectCallsReachTheVm {
    public static class Late {
        public static String where() {
            return new Throwable().getStackTrace()[0].toString();
        }
    }

    static class Buffer extends java.io.ByteArrayOutputStream {
        Object size(Object target) throws Exception {
            return java.io.ByteArrayOutputStream.class.getDeclaredField("count").get(target);
        }
    }

    static void log() {
        Logger logger = Logger.getAnonymousLogger();
        logger.setUseParentHandlers(false);
        var handler = new StreamHandler(System.out, new SimpleFormatter() {
            @Override
            public String format(LogRecord record) {
                return record.getSourceClassName() + " " + record.getSourceMethodName() + " " + formatMessage(record) + "\n";
            }
        });
        logger.addHandler(handler);
        logger.info("plain");
        logger.fine("hidden");
        logger.warning(() -> "supplied");
        logger.log(Level.SEVERE, "with {0}", 1);
        logger.log(Level.SEVERE, "with {0} and {1}", new Object[] {1, 2});
        handler.flush();
    }

    /** As a dynamic language would. */
    static void throughHandles(URL[] urls, String late) throws Throwable {
        var lookup = MethodHandles.lookup();
        var make = lookup.unreflectConstructor(URLClassLoader.class.getConstructor(URL[].class, ClassLoader.class));
        System.out.println(((ClassLoader) make.invoke(urls, null)).loadClass(late).getMethod("where").invoke(null));
        var trace = lookup.findVirtual(Thread.class, "getStackTrace", MethodType.methodType(StackTraceElement[].class));
        System.out.println(((StackTraceElement[]) trace.invokeExact(Thread.currentThread()))[1]);
        lookup.unreflect(Throwable.class.getMethod("printStackTrace")).invoke(new Error("through a handle"));
    }

    static void throughTheCompiler(URL folder, String late) throws Exception {
        try (var files = javax.tools.ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null)) {
            files.setLocation(javax.tools.StandardLocation.CLASS_OUTPUT, List.of(new java.io.File(folder.toURI())));
            var loader = (URLClassLoader) files.getClassLoader(javax.tools.StandardLocation.CLASS_OUTPUT);
            System.out.println(loader.loadClass(late).getClassLoader() == Late.class.getClassLoader());
        }
    }

    public static void main(String[] args) throws Throwable {
        log();
        var problem = new java.io.IOException("printed");
        Runnable print = problem::printStackTrace;
        print.run();
        List.of(problem).forEach(Throwable::printStackTrace);
        System.out.println(new Buffer().size(new Buffer()));

        String late = "IndirectCallsReachTheVm$Late";
        URL[] urls = {IndirectCallsReachTheVm.class.getProtectionDomain().getCodeSource().getLocation()};
        var reflected = URLClassLoader.class.getConstructor(URL[].class, ClassLoader.class).newInstance(urls, null);
        System.out.println(reflected.loadClass(late).getMethod("where").invoke(null));
        Function<URL[], ClassLoader> maker = URLClassLoader::new;
        System.out.println(maker.apply(urls).getParent() == IndirectCallsReachTheVm.class.getClassLoader());
        Method define = MethodHandles.Lookup.class.getMethod("defineClass", byte[].class);
        define.invoke(MethodHandles.lookup(), (Object) reflected.getResourceAsStream(late + ".class").readAllBytes());
        System.out.println(Late.where());

        throughHandles(urls, late);
        throughTheCompiler(urls[0], late);

        Consumer<Integer> exit = System::exit;
        exit.accept(4);
    }
}
