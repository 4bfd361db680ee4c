import java.sql.Date;
import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

/** Frames of the JDK look the same when an engine runs them, on any thread and in any module. */
public class TracesThroughTheJdk {
    public static void main(String[] args) throws Exception {
        trace(() -> Integer.parseInt("x"));
        trace(() -> new ArrayList<String>().get(3));
        trace(() -> Objects.requireNonNull(null));
        trace(() -> new TreeMap<String, String>().ceilingKey(new String((char[]) null)));
        trace(() -> Date.valueOf("never"));
        trace(() -> Arrays.copyOfRange(new int[1], 2, 3));
        trace(() -> Stream.of(0).map(zero -> 1 / zero).collect(Collectors.toList()));
        trace(() -> Stream.of(1).map(one -> StackWalker.getInstance().walk(Stream::toList)).toList());
        trace(() -> Integer.class.getMethod("parseInt", String.class).invoke(null, "y"));
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            pool.submit(() -> List.of().get(0)).get();
        } catch (ExecutionException e) {
            e.getCause().printStackTrace(System.out);
        } finally {
            pool.shutdown();
        }
    }

    static void trace(Callable<?> task) {
        try {
            System.out.println(task.call());
        } catch (Exception e) {
            e.printStackTrace(System.out);
        }
    }
}
