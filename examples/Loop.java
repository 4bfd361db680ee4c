// Where the time goes: a loop, a long that takes two slots, a call to inline and an expression to hoist.
public class Loop {
    static int square(int x) {
        return x * x;
    }

    static long sum(int n, int scale) {
        long total = 0;
        for (int i = 1; i <= n; i++) {
            total += square(i) * (scale + 1);
        }
        return total;
    }

    public static void main(String[] args) {
        int n = args.length == 0 ? 100 : Integer.parseInt(args[0]);
        System.out.println(sum(n, n / 50));
    }
}
