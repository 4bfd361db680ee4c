package app;

import java.util.ArrayList;
import java.util.List;

/** Run with -Xmx64m and -Xss16m: the heap runs out and recovers, and the stack holds what the default would not. */
public class Exhaustion {
    record Link(Link next, long[] load) {}

    static void fill() {
        Link head = null;
        while (true) head = new Link(head, new long[100]);
    }

    static long sum(int n) {
        return n == 0 ? 0 : n + sum(n - 1);
    }

    public static void main(String[] args) {
        try {
            fill();
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        try {
            System.out.println(new long[Integer.MAX_VALUE].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e);
        }
        List<byte[]> blocks = new ArrayList<>();
        try {
            while (true) blocks.add(new byte[1 << 20]);
        } catch (OutOfMemoryError e) {
            blocks = null;
            System.out.println(new byte[16 << 20].length);
        }
        System.out.println(sum(100_000));
    }
}
