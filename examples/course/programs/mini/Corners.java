// Checks the front end: every construct of MiniJava, where it is easiest to get wrong.
public class Corners {
    static int shown(int x) {
        System.out.println(x);
        return x;
    }

    static int gcd(int a, int b) {
        while (b != 0) {
            int rest = a % b;
            a = b;
            b = rest;
        }
        return a;
    }

    static int sign(int x) {
        if (x > 0) {
            return 1;
        } else if (x >= 0) {
            return 0;
        } else {
            return -1;
        }
    }

    static int factorial(int n) {
        if (n <= 1) return 1;
        return n * factorial(n - 1);
    }

    static int comparisons(int a, int b) {
        int bits = 0;
        if (a < b) bits = bits + 1;
        if (a <= b) bits = bits + 2;
        if (a > b) bits = bits + 4;
        if (a >= b) bits = bits + 8;
        if (a == b) bits = bits + 16;
        if (!(a != b)) bits = bits + 32;
        return bits;
    }

    static int logic(int a, int b) {
        if (shown(a) > 0 && shown(b) > 0) return 2;
        if (shown(-a) < 0 || shown(-b) < 0) return 1;
        return 0;
    }

    public static void main(String[] args) {
        System.out.println(shown(7) - shown(2) * (shown(3) - 10) / 4 % 5);
        System.out.println(gcd(shown(84), shown(36)));
        System.out.println(factorial(10));
        int i = -1;
        while (i <= 1) {
            int before = i;
            int j = 0;
            while (j < 2) {
                System.out.println(comparisons(i, j) * 100 + logic(i, j) * 10 + sign(i));
                j = j + 1;
            }
            i = i + 1;
            System.out.println(before);
        }
        while (i < 0) {
            int before = 5;
            System.out.println(before);
        }
    }
}
