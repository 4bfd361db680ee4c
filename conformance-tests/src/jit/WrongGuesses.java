/** Calls that have had one kind of receiver while they got hot, and then meet another. */
public class WrongGuesses {
    static class Base { int value() { return 1; } }

    static class Late extends Base { @Override int value() { return 1000; } }

    interface Shape { int corners(); }

    static class Triangle implements Shape { public int corners() { return 3; } }

    static class Square extends Triangle { @Override public int corners() { return 4; } }

    /** The overriding class is loaded while this loop runs as compiled code. */
    static long loadsInMidLoop() throws ReflectiveOperationException {
        Base base = new Base();
        long sum = 0;
        for (int i = 0; i < 3000; i++) {
            sum += valueOf(base);
            if (i == 2500) {
                base = (Base) Class.forName("WrongGuesses$Late").getDeclaredConstructor().newInstance();
            }
        }
        return sum;
    }

    static int valueOf(Base base) { return base.value(); }

    static int cornersOf(Shape shape) { return shape.corners(); }

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(loadsInMidLoop());
        Shape[] shapes = {new Triangle(), new Square()};
        int corners = 0;
        for (int i = 0; i < 3000; i++) {
            corners += cornersOf(shapes[i / 2500]);
        }
        System.out.println(corners);
    }
}
