// inconclusive: stack
/** It uses a thread, and has no race. */
public class MeasuresItsStack {
    static int depth;

    static void descend() {
        depth++;
        descend();
    }

    public static void main(String[] arguments) throws Exception {
        Thread thread = new Thread(() -> {
            try {
                descend();
            } catch (StackOverflowError e) {
                System.out.println("depth " + depth);
            }
        });
        thread.start();
        thread.join();
        System.out.println(System.getProperty("flavour"));
    }
}
