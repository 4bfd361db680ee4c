// Scores SSA construction and register allocation: loops within loops, and more live values than registers.
public class Sorting {
    static int shellSort(int[] a) {
        int moves = 0;
        for (int gap = a.length / 2; gap > 0; gap /= 2) {
            for (int i = gap; i < a.length; i++) {
                int value = a[i];
                int j = i;
                while (j >= gap && a[j - gap] > value) {
                    a[j] = a[j - gap];
                    j -= gap;
                    moves++;
                }
                a[j] = value;
            }
        }
        return moves;
    }

    static int longestRun(int[] a, int step) {
        int best = 0;
        int length = 0;
        int breaks = 0;
        for (int i = 1; i < a.length; i++) {
            if (a[i] - a[i - 1] <= step) {
                length++;
                if (length > best) {
                    best = length;
                }
            } else {
                length = 0;
                breaks++;
            }
        }
        return best * 1000 + breaks;
    }

    public static void main(String[] args) {
        int[] a = new int[200];
        int seed = 1;
        for (int i = 0; i < a.length; i++) {
            seed = seed * 1103515245 + 12345;
            a[i] = (seed >>> 16) % 1000;
        }
        System.out.println(shellSort(a));
        System.out.println(longestRun(a, 6));
    }
}
