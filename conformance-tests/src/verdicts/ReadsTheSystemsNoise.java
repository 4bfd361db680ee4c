// inconclusive: outside the program
import java.io.FileInputStream;
import java.util.Arrays;

/** No hook sees where these bytes come from. */
public class ReadsTheSystemsNoise {
    public static void main(String[] arguments) throws Exception {
        try (FileInputStream noise = new FileInputStream("/dev/urandom")) {
            System.out.println(Arrays.toString(new int[] {noise.read(), noise.read(), noise.read()}));
        }
        System.out.println(System.getProperty("flavour"));
    }
}
