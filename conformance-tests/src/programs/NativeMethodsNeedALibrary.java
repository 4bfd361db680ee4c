/** A native method that no library provides fails when it is called, and not before. */
public class NativeMethodsNeedALibrary {
    static native int absent(long value, String[] names);

    native void alsoAbsent();

    public static void main(String[] args) {
        for (Runnable call : new Runnable[] {() -> absent(1, args), new NativeMethodsNeedALibrary()::alsoAbsent}) {
            try {
                call.run();
            } catch (UnsatisfiedLinkError e) {
                e.printStackTrace(System.out);
            }
        }
    }
}
