// agree: once all are given
/** A levelled clock must not cut the work short, or the flavour would never show. */
public class KeepsADeadline {
    public static void main(String[] arguments) throws Exception {
        long start = System.currentTimeMillis();
        for (int i = 0; i < 100_000; i++) {
            if (System.currentTimeMillis() - start > 30_000) {
                return;
            }
        }
        System.out.println(start + " " + System.getProperty("flavour"));
    }
}
