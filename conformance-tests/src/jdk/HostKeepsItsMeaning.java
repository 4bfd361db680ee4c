import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** What the JVM adds to the JDK's bytecode: its own mathematics, weak references and finalisers. */
public class HostKeepsItsMeaning {
    static final CountDownLatch FINALISED = new CountDownLatch(1);

    static class Mortal extends ArrayList<String> {
        @Override
        @SuppressWarnings("removal")
        protected void finalize() {
            FINALISED.countDown();
        }
    }

    public static void main(String[] args) throws Exception {
        long bits = 0;
        for (double x = 0.01; x < 9; x += 0.01) {
            double[] all = {Math.sin(x), Math.cos(x), Math.tan(x), Math.log(x), Math.log10(x), Math.exp(x),
                Math.pow(x, x), Math.cbrt(x), Math.tanh(x), Math.sinh(x), Math.fma(x, x, x)};
            for (double result : all) {
                bits = bits * 31 + Double.doubleToRawLongBits(result);
            }
        }
        var weak = new WeakReference<>(new StringBuilder("soon gone").append(bits));
        new Mortal();
        System.gc();
        System.out.println(bits + " " + weak.get() + " " + FINALISED.await(1, TimeUnit.MINUTES));
    }
}
