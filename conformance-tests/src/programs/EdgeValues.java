import java.util.function.IntFunction;

/** Applies every arithmetic, conversion and comparison instruction to every pair of edge values. */
public class EdgeValues {
    static final int[] INTS = {0, 1, -1, 2, 7, -7, 31, 32, 33, 64, 127, 128, 255, 32768, 65535, 1 << 30,
        Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 7, -7, 63, 64, 1L << 31, 1L << 32, (1L << 53) + 1, (1L << 60) + (1L << 36) + 1,
        Long.MAX_VALUE, Long.MIN_VALUE};
    static final float[] FLOATS = {0f, -0f, 1f, -1f, 0.1f, -2.5f, 0x1p31f, -0x1p63f, Float.MIN_VALUE, Float.MAX_VALUE,
        Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY};
    static final double[] DOUBLES = {0.0, -0.0, 1, -1, 0.1, -2.5, 0x1p31, -0x1p31 - 1, 0x1p63, 1e-46, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static void show(Object... values) {
        System.out.println(java.util.Arrays.toString(values));
    }

    static Object attempt(IntFunction<Object> operation) {
        try {
            return operation.apply(0);
        } catch (ArithmeticException e) {
            return e.getMessage();
        }
    }

    static void ints(int a, int b) {
        show(a + b, a - b, a * b, attempt(x -> a / b), attempt(x -> a % b), a << b, a >> b, a >>> b, a & b, a | b, a ^ b);
        show(a == b, a != b, a < b, a <= b, a > b, a >= b);
    }

    static void anInt(int a) {
        show(-a, (long) a, (float) a, (double) a, (int) (byte) a, (int) (char) a, (int) (short) a);
        show(a == 0, a != 0, a < 0, a <= 0, a > 0, a >= 0, a / -1, a % -1, a / 4, a % 4, a * 8, a << 33, 5 - a, a + 200);
        a += 127;
        a -= 30_000;
        show(a, dense(a + 29_873), sparse(a + 29_873));
    }

    static void longs(long a, long b) {
        int by = (int) b;
        show(a + b, a - b, a * b, attempt(x -> a / b), attempt(x -> a % b), a << by, a >> by, a >>> by, a & b, a | b, a ^ b);
        show(-a, (int) a, (float) a, (double) a, a == b, a != b, a < b, a <= b, a > b, a >= b, a / -1, a / 8, a % 8);
    }

    static void floats(float a, float b) {
        show(a + b, a - b, a * b, a / b, a % b, -a, (int) a, (long) a, (double) a, a + 0f, a * 1f, a / 2f);
        show(a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b), !(a >= b));
    }

    static void doubles(double a, double b) {
        show(a + b, a - b, a * b, a / b, a % b, -a, (int) a, (long) a, (float) a, a + 0.0, a * 1.0, a * 0.0, a - a);
        show(a == b, a != b, a < b, a <= b, a > b, a >= b, !(a > b), !(a <= b));
    }

    static int dense(int key) {
        return switch (key) {
            case -1 -> 3;
            case 0 -> 4;
            case 1, 2 -> 5;
            default -> -1;
        };
    }

    static int sparse(int key) {
        return switch (key) {
            case Integer.MIN_VALUE -> 1;
            case 33 -> 2;
            case Integer.MAX_VALUE -> 3;
            default -> 0;
        };
    }

    static void arrays(int value) {
        byte[] bytes = {(byte) value};
        char[] chars = {(char) value};
        short[] shorts = {(short) value};
        boolean[] flags = {value < 0};
        int[] ints = {value};
        long[][] longs = new long[2][3];
        float[] floats = {value};
        double[] doubles = {value};
        show(bytes[0]++, +chars[0]--, shorts[0] *= 3, flags[0] ^= true, ints[0] <<= 1, longs[1][2] -= value, floats[0]++, doubles[0]--);
    }

    public static void main(String[] args) {
        for (int a : INTS) {
            anInt(a);
            arrays(a);
            for (int b : INTS) ints(a, b);
        }
        for (Object a : new Object[] {null, INTS, LONGS}) show(a == INTS, a != INTS, a == null, a != null);
        for (long a : LONGS) for (long b : LONGS) longs(a, b);
        for (float a : FLOATS) for (float b : FLOATS) floats(a, b);
        for (double a : DOUBLES) for (double b : DOUBLES) doubles(a, b);
    }
}
