// Scores loop-invariant code motion: some expressions can leave the inner loop, and some both.
public class Invariants {
    static long shade(int width, int height, int light, int gain) {
        long total = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int ambient = (light * gain + 7) / 8;
                total += (y * width + x) * ambient + (y - light) * (y + gain);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        System.out.println(shade(6, 200, 11, 3));
    }
}
