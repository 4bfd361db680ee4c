// inconclusive: race
/** Its threads add to a counter without a lock. */
public class LosesUpdates {
    static volatile int count;

    public static void main(String[] arguments) throws Exception {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                for (int step = 0; step < 1_000_000; step++) {
                    count++;
                }
            });
            threads[i].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(count + " " + System.getProperty("flavour"));
    }
}
