// Scores dead-code elimination: statistics that are still computed, though nothing prints them any more.
public class Leftovers {
    static int collatzSteps(int start) {
        int steps = 0;
        long sumOfSquares = 0;
        for (long n = start; n != 1; steps++) {
            long square = n * n;
            if (n % 2 == 0) {
                long weighted = square * steps + 1;
                n /= 2;
            } else {
                n = 3 * n + 1;
            }
            sumOfSquares += n * n;
        }
        return steps;
    }

    public static void main(String[] args) {
        int longest = 0;
        for (int start = 1; start <= 60; start++) {
            longest = Math.max(longest, collatzSteps(start));
        }
        System.out.println(longest);
    }
}
