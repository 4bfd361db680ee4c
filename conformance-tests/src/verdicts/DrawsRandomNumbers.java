// agree: once all are given
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;

/** Uses each generator that seeds itself. */
public class DrawsRandomNumbers {
    public static void main(String[] arguments) throws Exception {
        System.out.println(new Random().nextInt() + " " + new Random().nextInt() + " " + Math.random());
        System.out.println(ThreadLocalRandom.current().nextLong() + " " + new SplittableRandom().nextLong());
        System.out.println(RandomGenerator.getDefault().nextLong());
        List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8));
        Collections.shuffle(cards);
        System.out.println(cards);
        System.out.println(System.getProperty("flavour"));
    }
}
