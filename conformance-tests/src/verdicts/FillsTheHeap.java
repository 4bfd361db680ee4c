// inconclusive: heap
import java.util.ArrayList;
import java.util.List;

/** Counts the blocks that fit. */
public class FillsTheHeap {
    public static void main(String[] arguments) throws Exception {
        List<byte[]> blocks = new ArrayList<>();
        int count = 0;
        try {
            for (; ; count++) {
                blocks.add(new byte[10_000]);
            }
        } catch (OutOfMemoryError e) {
            blocks.clear();
        }
        System.out.println(count);
        System.out.println(System.getProperty("flavour"));
    }
}
