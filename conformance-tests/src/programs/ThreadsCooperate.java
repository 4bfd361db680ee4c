import java.util.concurrent.*;
import java.util.stream.IntStream;

/** Volatile fields, monitors, interrupts, pools and the end of a thread. */
public class ThreadsCooperate {
    static volatile boolean ready;
    static int published;
    static int turn;
    static long total;

    static synchronized void add() { total++; }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body, "worker");
        thread.start();
        return thread;
    }

    static void play(Object lock, int me) {
        for (int round = 0; round < 3; round++) {
            synchronized (lock) {
                synchronized (lock) {
                    try {
                        while (turn != me) lock.wait();
                    } catch (InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                    System.out.println("player " + me);
                    turn = 1 - me;
                    lock.notifyAll();
                }
            }
        }
    }

    static class Sum extends RecursiveTask<Long> {
        final int from, to;

        Sum(int from, int to) { this.from = from; this.to = to; }

        @Override
        protected Long compute() {
            if (to - from == 1) return (long) from;
            ForkJoinTask<Long> left = new Sum(from, (from + to) / 2).fork();
            return new Sum((from + to) / 2, to).compute() + left.join();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread main = Thread.currentThread();
        System.out.println(main.getName() + " " + main.isDaemon() + " " + main.getPriority() + " "
                + (main.getContextClassLoader() == ThreadsCooperate.class.getClassLoader()));
        Thread reader = start(() -> {
            while (!ready) Thread.onSpinWait();
            System.out.println(published);
        });
        published = 42;
        ready = true;
        reader.join();

        Object lock = new Object();
        Thread other = start(() -> play(lock, 1));
        play(lock, 0);
        other.join();

        Runnable count = () -> { for (int i = 0; i < 20_000; i++) add(); };
        other = start(count);
        count.run();
        other.join();
        System.out.println(total);

        Thread sleeper = new Thread() {
            @Override
            public void run() {
                try {
                    sleep(60_000);
                } catch (InterruptedException e) {
                    throw new IllegalStateException("interrupted " + isInterrupted());
                }
            }
        };
        sleeper.setUncaughtExceptionHandler((thread, e) -> System.out.println(e));
        sleeper.start();
        sleeper.interrupt();
        sleeper.join();
        start(() -> { throw new IllegalStateException("nobody catches this"); }).join();

        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println(CompletableFuture.supplyAsync(() -> 6, pool).thenApplyAsync(n -> n * 7, pool).get());
        pool.shutdown();
        System.out.println(new Sum(0, 500).invoke() + " " + IntStream.range(0, 1000).parallel().map(n -> n * n).sum());

        Thread daemon = new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(60_000_000_000L));
        daemon.setDaemon(true);
        daemon.start();
        start(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            System.out.println("outlived main");
        });
    }
}
