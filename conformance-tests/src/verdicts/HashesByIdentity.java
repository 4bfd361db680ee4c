// agree: once all are given
import java.util.HashSet;
import java.util.List;

/** Some of these objects come from the class-data archive, with their hashes. */
public class HashesByIdentity {
    public static void main(String[] arguments) throws Exception {
        System.out.println(new HashSet<>(List.of(Thread.State.values())));
        System.out.println(new HashSet<>(List.of(String.class, Object.class, int.class, HashesByIdentity.class)));
        System.out.println(new Object() + " " + new int[0] + " " + System.identityHashCode(1));
        System.out.println(System.getProperty("flavour"));
    }
}
