/** Methods that are called once, and have values of every type live when their loops get hot. */
public class LongLoops {
    static String nested(float step, byte[] bytes, boolean[] flags) {
        long product = 1;
        double sum = -0.0;
        float rising = 0;
        Object last = null;
        int caught = 0;
        for (int row = 0; row < 60; row++) {
            for (int column = 0; column < 60; column++) {
                try {
                    product = product * 31 + 100 / (column % 7);
                } catch (ArithmeticException e) {
                    caught++;
                    last = e.getStackTrace()[0];
                }
                sum += rising += step;
                bytes[column & 3] += row;
                flags[row & 1] ^= column > row;
            }
        }
        return product + " " + sum + " " + rising + " " + last + " " + caught + " " + bytes[2] + " " + flags[1];
    }

    static synchronized byte lockedMethod() {
        int held = 0;
        for (int i = 0; i < 3000; i++) {
            held += Thread.holdsLock(LongLoops.class) ? 1 : 0;
        }
        return (byte) held;
    }

    static int lockedBlock(Object lock) {
        int sum = 0;
        synchronized (lock) {
            for (int i = 0; i < 3000; i++) {
                sum += i;
            }
        }
        return sum;
    }

    static void failsLate(int[] values) {
        for (int i = 0; ; i++) {
            values[i] = i;
        }
    }

    public static void main(String[] args) {
        System.out.println(nested(0.25f, new byte[4], new boolean[2]));
        System.out.println(lockedMethod() + " " + Thread.holdsLock(LongLoops.class));
        System.out.println(lockedBlock(args));
        try {
            failsLate(new int[3000]);
        } catch (ArrayIndexOutOfBoundsException e) {
            e.printStackTrace();
        }
    }
}
