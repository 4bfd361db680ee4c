import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/** Says which classes check their assertions, in the application loader, in one of its own and in the JDK. */
public class ShowsAssertions {
    static class Named {}

    static class Other {}

    public static void main(String[] arguments) throws Exception {
        URL[] path = {ShowsAssertions.class.getProtectionDomain().getCodeSource().getLocation()};
        for (ClassLoader loader : List.of(ShowsAssertions.class.getClassLoader(), new URLClassLoader(path, null))) {
            for (String name : List.of("ShowsAssertions$Named", "ShowsAssertions$Other", "java.util.BitSet")) {
                System.out.println(name + " " + loader.loadClass(name).desiredAssertionStatus());
            }
        }
    }
}
