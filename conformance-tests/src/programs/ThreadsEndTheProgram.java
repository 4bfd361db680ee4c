import java.util.*;
import java.util.concurrent.*;
/** The program ends when its last user thread does, whoever made that, and nobody else waits on its threads. */
public class ThreadsEndTheProgram {
    static void pass(int left) {
        if (left == 0) {
            System.out.println("the relay is done");
            var timer = new Timer();
            timer.schedule(new TimerTask() {
                @Override
                public void run() {
                    System.out.println("the timer has run");
                    timer.cancel();
                    ExecutorService pool = Executors.newSingleThreadExecutor();
                    pool.execute(() -> System.out.println("the pool has run"));
                    pool.shutdown();
                }
            }, 50);
        } else {
            new Thread(() -> pass(left - 1)).start();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook; main is " + main.getState())));
        var waiter = new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                System.out.println("interrupted");
            }
            pass(500);
        });
        waiter.start();
        throw new IllegalStateException("main fails, and the others go on");
    }
}
