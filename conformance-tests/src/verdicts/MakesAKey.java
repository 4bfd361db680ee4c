// inconclusive: secure random
import java.security.SecureRandom;
import java.util.UUID;

/** No run may weaken these numbers. */
public class MakesAKey {
    public static void main(String[] arguments) throws Exception {
        System.out.println(UUID.randomUUID() + " " + new SecureRandom().nextBoolean());
        System.out.println(System.getProperty("flavour"));
    }
}
