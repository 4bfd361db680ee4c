// inconclusive: race
/** The worker is always in time on java, and never on an interpreter. */
public class ExpectsAFastWorker {
    static class Worker extends Thread {
        volatile boolean isDone;

        @Override
        public void run() {
            long sum = 0;
            for (int i = 0; i < 200_000_000; i++) {
                sum += i & 1;
            }
            isDone = sum > 0;
        }
    }

    public static void main(String[] arguments) throws Exception {
        Worker worker = new Worker();
        worker.setDaemon(true);
        worker.start();
        worker.join(400);
        System.out.println(worker.isDone ? "in time" : "too late");
        System.out.println(System.getProperty("flavour"));
    }
}
