// agree: once all are given
/** A clock that only reading moves would keep it asleep for minutes. */
public class SleepsToADeadline {
    public static void main(String[] arguments) throws Exception {
        long start = System.nanoTime();
        try {
            Thread.currentThread().interrupt();
            Thread.sleep(1);
        } catch (InterruptedException e) {
            e.printStackTrace();
        }
        while (System.nanoTime() - start < 2_000_000_000L) {
            Thread.sleep(500);
        }
        System.out.println(System.nanoTime() - start + " " + Thread.activeCount());
        System.out.println(System.getProperty("flavour"));
    }
}
