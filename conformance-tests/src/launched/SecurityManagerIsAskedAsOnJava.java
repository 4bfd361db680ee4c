// JDK: up to 23
import java.security.*;
import java.util.*;
/** A security manager is asked only what it is asked on java. */
@SuppressWarnings("removal")
public class SecurityManagerIsAskedAsOnJava {
    static class Later { static int twice(int x) { return 2 * x; } }
    static void attempt(String what, Runnable action) { try { action.run(); System.out.println(what + " is allowed"); } catch (SecurityException e) { System.out.println(what + ": " + e); } }
    public static void main(String[] args) throws Exception {
        System.setSecurityManager(new SecurityManager());
        attempt("property", () -> System.getProperty("user.home"));
        attempt("privileged", () -> AccessController.doPrivileged((PrivilegedAction<String>) () -> System.getProperty("user.home")));
        attempt("version", () -> System.getProperty("java.version"));
        attempt("class", () -> System.out.println(Later.twice(2) + " " + new ArrayList<>(List.of(1))));
        attempt("file", () -> new java.io.File("/etc/hostname").exists());
        attempt("own folder", () -> new java.io.File(SecurityManagerIsAskedAsOnJava.class.getResource("SecurityManagerIsAskedAsOnJava.class").getPath()).exists());
        attempt("thread", () -> { var t = new Thread(() -> System.out.println("ran")); t.start(); try { t.join(); } catch (InterruptedException e) {} });
        attempt("loader", () -> new ClassLoader() {});
        attempt("members", () -> Later.class.getDeclaredMethods());
        attempt("trace", () -> System.out.println(new Throwable().getStackTrace()[0]));
        attempt("walk", () -> StackWalker.getInstance().forEach(System.out::println));
        attempt("exit", () -> System.exit(7));
    }
}
