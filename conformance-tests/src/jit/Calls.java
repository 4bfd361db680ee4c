/** Calls one method as often as it is told to, from a loop too short to get hot itself. */
public class Calls {
    static int twice(int value) { return 2 * value; }

    static int tenTimes(int v) {
        return twice(v) + twice(v) + twice(v) + twice(v) + twice(v) + twice(v) + twice(v) + twice(v) + twice(v) + twice(v);
    }

    public static void main(String[] args) {
        int calls = Integer.parseInt(args[0]);
        int sum = 0;
        for (int i = 0; i < calls / 10; i++) {
            sum += tenTimes(i);
        }
        if (calls % 10 != 0) {
            sum += twice(sum);
        }
        System.out.println(sum);
    }
}
