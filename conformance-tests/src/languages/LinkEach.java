import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Has every class of some jars loaded and verified, and prints those that are refused. */
public class LinkEach {
    public static void main(String[] jars) throws Exception {
        int linked = 0;
        for (String path : jars) {
            try (var jar = new JarFile(path)) {
                for (JarEntry entry : Collections.list(jar.entries())) {
                    String file = entry.getName();
                    if (file.endsWith(".class") && !file.startsWith("META-INF/")) {
                        linked += link(file.substring(0, file.lastIndexOf('.')).replace('/', '.'));
                    }
                }
            }
        }
        System.out.println(linked);
    }

    static int link(String name) throws ClassNotFoundException {
        try {
            Class.forName(name, false, LinkEach.class.getClassLoader()).getDeclaredFields();
            return 1;
        } catch (LinkageError e) {
            System.out.println(name + " " + e.getClass());
            return 0;
        }
    }
}
