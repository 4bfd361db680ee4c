// agree: once all are given
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Its threads do not race for anything that it prints. */
public class TimesItsPool {
    public static void main(String[] arguments) throws Exception {
        long start = System.nanoTime();
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<Future<Integer>> squares = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            int number = i;
            squares.add(pool.submit(() -> number * number));
        }
        for (Future<Integer> square : squares) {
            System.out.println(square.get());
        }
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.MINUTES) + " " + (System.nanoTime() - start));
        System.out.println(System.getProperty("flavour"));
    }
}
