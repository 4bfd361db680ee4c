/** Never ends by itself, whatever is thrown at it. */
public class Endless {
    static final Object LOCK = new Object();
    public static volatile Thread running;
    static long turns;

    public static void main(String[] args) {
        running = Thread.currentThread();
        while (true) {
            try {
                synchronized (LOCK) {
                    while (++turns != 0) {}
                }
            } catch (Throwable anything) {
                System.out.println("caught " + anything);
            }
        }
    }
}
