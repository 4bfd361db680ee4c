/** The message of a NullPointerException spells out an array element, as far as it can. */
public class NullElementsAreDescribed {
    static final class Box {
        Box[] boxes = {null, this};
        Box self = this;
        int size;
    }

    static void show(Runnable failing) {
        try {
            failing.run();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] arguments) {
        Box box = new Box();
        int zero = arguments.length;
        show(() -> (new Box[1])[0].size++);
        show(() -> (zero == 0 ? box.boxes : null)[0].size++);
        show(() -> box.boxes[zero * 2].size++);
        show(() -> box.boxes[1].boxes[1].boxes[1].boxes[0].size++);
        show(() -> box.self.self.self.self.self.boxes[0].size++);
        show(() -> (new Box[1][1][1][1][1][1][1])[0][0][0][0][0][0][0].size++);
        show(() -> box.boxes[(new int[1])[0]].size++);
    }
}
