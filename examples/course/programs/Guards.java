// Scores the dataflow analysis: defensive code that tests for null again and again.
public class Guards {
    int weight;
    Guards next;

    static int total(Guards list, int[] scale) {
        int sum = scale.length;
        for (Guards node = list; node != null; node = node.next) {
            if (scale != null && node != null) {
                sum += node.weight * scale[0];
            }
            Guards heavier = node.next != null && sum % 2 == 0 ? new Guards() : node;
            if (heavier != null) {
                sum += heavier.weight;
            }
        }
        return sum;
    }

    static int onlyOnOnePath(int[] a, boolean isUsed) {
        int length = isUsed ? a.length : 0;
        return a == null ? -1 : length;
    }

    static int notInTheHandler(int[] a) {
        try {
            return a[0];
        } catch (NullPointerException e) {
            return a == null ? -1 : 1;
        }
    }

    public static void main(String[] args) {
        Guards list = null;
        for (int i = 0; i < 50; i++) {
            Guards node = new Guards();
            node.weight = i;
            node.next = list;
            list = node;
        }
        for (int scale = 0; scale < 20; scale++) {
            System.out.println(total(list, new int[] {scale}));
        }
        System.out.println(onlyOnOnePath(null, false));
        System.out.println(notInTheHandler(null));
    }
}
