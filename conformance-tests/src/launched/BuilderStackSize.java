// JDK: from 25
// Rule (JDK 21+): Thread.ofPlatform().stackSize(n) gives a thread the same stack as the Thread constructor does.
public class BuilderStackSize {
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
    public static void main(String[] args) throws Exception {
        Runnable deep = () -> { try { System.out.println(down(500_000)); } catch (StackOverflowError e) { System.out.println("overflow"); } };
        Thread.ofPlatform().stackSize(256L << 20).start(deep).join();
        Thread t = new Thread(null, deep, "old", 256L << 20); t.start(); t.join();
    }
}
