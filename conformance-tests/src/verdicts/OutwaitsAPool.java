// inconclusive: clock
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The worker runs before the race starts, so no order of starting threads decides it. Only java is in time. */
public class OutwaitsAPool {
    static long sum;

    public static void main(String[] arguments) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> 0).get();
        pool.execute(() -> {
            for (int i = 0; i < 100_000_000; i++) {
                sum += i & 1;
            }
        });
        pool.shutdown();
        System.out.println(pool.awaitTermination(500, TimeUnit.MILLISECONDS));
        System.exit(0);
    }
}
