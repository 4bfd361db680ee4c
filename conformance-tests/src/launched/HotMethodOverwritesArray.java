// Options: -XX:-BackgroundCompilation -XX:TieredStopAtLevel=4 -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,*::call
/**
 * A hot method that overwrites a parameter is called through an interface of erased types. HotSpot's optimising
 * compiler crashes if it meets an element of an array that it knows only as an object.
 */
public class HotMethodOverwritesArray {
    interface Picker {
        Object pick(Object[] from, Object otherwise, int index);
    }

    static class First implements Picker {
        @Override
        public Object pick(Object[] from, Object otherwise, int index) {
            otherwise = from[index & 1];
            return otherwise;
        }
    }

    public static void main(String[] args) {
        Object[][] arrays = {new String[] {"a", "b"}, new Integer[] {1, 2}, new Object[] {'c', 3L}};
        Picker picker = new First();
        long sum = 0;
        for (int i = 0; i < 500_000; i++) {
            sum += picker.pick(arrays[i % 3], null, i) instanceof Number ? 1 : 0;
        }
        System.out.println(sum);
    }
}
