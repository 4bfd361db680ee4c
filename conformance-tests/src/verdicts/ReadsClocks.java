// agree: once all are given
import java.time.Clock;
import java.time.Instant;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Date;
import java.util.function.LongSupplier;
import java.util.logging.Logger;

/** Reads the time by every route, and the last line has a time beside the flavour. */
public class ReadsClocks {
    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    public static void main(String[] arguments) throws Exception {
        long start = System.nanoTime();
        System.out.println(fibonacci(27));
        LongSupplier millis = System::currentTimeMillis;
        System.out.println(millis.getAsLong() + " " + System.class.getMethod("nanoTime").invoke(null));
        System.out.println(Instant.now() + " " + LocalTime.now() + " " + Clock.systemUTC().millis());
        System.out.println(new Date().getTime() + " " + Calendar.getInstance().getTimeInMillis());
        Logger.getLogger("timed").info("logged");
        int rounds = 0;
        for (long deadline = System.currentTimeMillis() + 100; System.currentTimeMillis() < deadline; rounds++) {
            Thread.sleep(1);
        }
        System.out.println(rounds + " " + (System.nanoTime() - start) + " " + System.getProperty("flavour"));
    }
}
