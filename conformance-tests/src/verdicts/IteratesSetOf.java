// agree: once all are given
import java.util.Map;
import java.util.Set;

/** The JDK draws the order of these at each start. */
public class IteratesSetOf {
    public static void main(String[] arguments) throws Exception {
        System.out.println(Set.of("a", "b") + " " + Set.of(1, 2, 3, 4, 5, 6, 7) + " " + System.nanoTime());
        System.out.println(Map.of("one", 1, "two", 2, "three", 3));
        System.out.println(System.getProperty("flavour"));
    }
}
