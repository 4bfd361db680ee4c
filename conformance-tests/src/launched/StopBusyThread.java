// JDK: up to 19
// Rule: Thread.stop throws ThreadDeath in a thread that is computing, and its finally blocks run (JDK 17).
public class StopBusyThread {
    static volatile boolean started; static long n;
    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Exception {
        Thread t = new Thread(() -> { try { started = true; while (true) n = n * 31 + 1; } finally { System.out.println("finally"); } });
        t.start();
        while (!started) Thread.sleep(5);
        Thread.sleep(1500);
        t.stop(); t.join(); System.out.println("stopped");
    }
}
