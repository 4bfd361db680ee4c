// Checks every pass: each method tempts an optimisation that would change what the program prints.
public class Traps {
    static int counter;

    static int next() {
        return ++counter;
    }

    static int loadsAroundAStore(int[] a, int[] alias) {
        int before = a[0];
        alias[0] = before + 1;
        return before * 10 + a[0];
    }

    static int orderMatters(int a, int b) {
        return (a - b) * 100 + (b - a) + (next() - next());
    }

    static String unusedResultsStillThrow(int[] a, int divisor) {
        try {
            int quotient = 1 / divisor;
            int element = a[divisor];
            return "nothing thrown";
        } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
            return e.getClass().getSimpleName();
        }
    }

    static int liveOnlyInTheHandler(int a, int divisor) {
        int fallback = a * 3;
        try {
            return a / divisor;
        } catch (ArithmeticException e) {
            return fallback;
        }
    }

    static int loopThatNeverRuns(int rounds, int divisor) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            sum += 100 / divisor;
        }
        return sum;
    }

    static int loopThatWritesWhatItReads(int[] a) {
        int sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += a[0] + counter;
            a[0]++;
            next();
        }
        return sum;
    }

    public static void main(String[] args) {
        int[] a = {4};
        System.out.println(loadsAroundAStore(a, a));
        System.out.println(orderMatters(7, 2));
        System.out.println(unusedResultsStillThrow(a, 0));
        System.out.println(unusedResultsStillThrow(a, 5));
        System.out.println(liveOnlyInTheHandler(7, 0));
        System.out.println(loopThatNeverRuns(0, 0));
        System.out.println(loopThatWritesWhatItReads(a));
    }
}
