import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/** Hot methods that only later initialise a class, meet a null, or throw to a caller in the JDK. */
public class ColdPaths {
    static class Lazy {
        static int calls = say("Lazy is initialised");

        static int next() { return ++calls; }
    }

    static class Broken { static int value = 1 / say("Broken is initialised"); }

    static class Cell {
        private final long id;
        private volatile boolean flag;
        private Cell next;

        Cell(long id) { this.id = id; }

        private long id() { return id; }
    }

    static int say(String text) {
        System.out.println(text);
        return 0;
    }

    static long step(int path, Cell cell, List<Object> list, Function<String, Integer> length) {
        switch (path) {
            case 1: return Lazy.next();
            case 2: return Broken.value;
            case 3: return cell.next.id;
            case 4: return cell.next.id();
            case 5: cell.next.flag = true; return 0;
            case 6: return ((Cell) list.get(0)).id;
            case 7: return length.apply(null);
            case 8: return list.get(9).hashCode();
            case 9: synchronized (cell.next) { return 0; }
            case 10: throw new NullPointerException();
            default: return cell.id + list.size() + length.apply("abc");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Cell cell = new Cell(7);
        List<Object> list = new ArrayList<>(List.of("text"));
        long sum = 0;
        for (int i = 0; i < 1000; i++) {
            sum += step(0, cell, list, String::length);
        }
        System.out.println(sum);
        for (int round = 0; round < 2; round++) {
            for (int path = 1; path <= 10; path++) {
                int chosen = path;
                // The JDK catches the exception, on a thread whose frames are gone when it is printed.
                FutureTask<Long> task = new FutureTask<>(() -> step(chosen, cell, list, String::length));
                Thread thread = new Thread(task, "worker");
                thread.start();
                thread.join();
                try {
                    System.out.println(task.get());
                } catch (ExecutionException e) {
                    System.out.println(e.getCause() + " " + List.of(e.getCause().getStackTrace()));
                }
            }
        }
    }
}
