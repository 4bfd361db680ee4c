// The runtime rewrites what Thread.getStackTrace gives, and must not call the override again to do so.
public class ThreadOverridesItsTrace extends Thread {
    @Override
    public StackTraceElement[] getStackTrace() {
        return super.getStackTrace();
    }

    @Override
    public void run() {
        for (StackTraceElement frame : currentThread().getStackTrace()) {
            System.out.println(frame.getMethodName());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread thread = new ThreadOverridesItsTrace();
        thread.start();
        thread.join();
    }
}
