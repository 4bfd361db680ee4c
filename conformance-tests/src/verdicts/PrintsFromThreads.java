// inconclusive: race
import java.util.stream.IntStream;

/** The lines come in any order. */
public class PrintsFromThreads {
    public static void main(String[] arguments) throws Exception {
        IntStream.range(0, 8).forEach(number -> new Thread(() -> {
                    for (int line = 0; line < 20; line++) {
                        System.out.println(number + " " + line);
                        Thread.yield();
                    }
                })
                .start());
        System.err.println(System.getProperty("flavour"));
    }
}
