// Rule: an exception that the JDK has caught and kept shows the program's frames, and none of ours.
public class KeptByTheJdk {
    public static void main(String[] args) {
        var closed = new java.io.StringReader("");
        closed.close();
        var scanner = new java.util.Scanner(closed);
        scanner.hasNext();
        for (StackTraceElement frame : scanner.ioException().getStackTrace()) System.out.println(frame.getMethodName());
    }
}
