// Scores local value numbering: the same expressions come up again within one block.
public class Repeats {
    static int distanceSquared(int x1, int y1, int x2, int y2) {
        return (x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2);
    }

    static void blur(int[] image, int width, int x, int y) {
        image[y * width + x] = (image[x + width * y - 1] + image[y * width + x] + image[x + width * y + 1]) / 3;
    }

    public static void main(String[] args) {
        int width = 16;
        int[] image = new int[width * width];
        for (int i = 0; i < image.length; i++) {
            image[i] = distanceSquared(i % width, i / width, 5, 9);
        }
        for (int y = 0; y < width; y++) {
            for (int x = 1; x < width - 1; x++) {
                blur(image, width, x, y);
            }
        }
        System.out.println(java.util.Arrays.hashCode(image));
    }
}
