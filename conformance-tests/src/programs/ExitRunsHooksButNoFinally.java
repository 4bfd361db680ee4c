/** System.exit runs the shutdown hooks that remain, and no handler of the thread that called it. */
public class ExitRunsHooksButNoFinally {
    public static void main(String[] args) {
        Thread removed = new Thread(() -> System.out.println("removed"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        System.out.println(Runtime.getRuntime().removeShutdownHook(removed));
        try {
            java.util.stream.IntStream.of(7).forEach(System::exit);
        } catch (Throwable e) {
            System.out.println("caught");
        } finally {
            System.out.println("finally");
        }
    }
}
