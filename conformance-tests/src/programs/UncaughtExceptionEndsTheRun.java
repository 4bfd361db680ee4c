/** The trace goes to standard error, and the exit status is 1. */
public class UncaughtExceptionEndsTheRun {
    static class Settings {
        static final int SIZE = Integer.parseInt("large");
    }

    public static void main(String[] args) {
        try {
            System.out.println(Settings.SIZE);
        } finally {
            System.out.println("finally");
        }
    }
}
