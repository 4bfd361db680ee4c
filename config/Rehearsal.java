import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The launcher runs this program once, to see which classes belong in its class-data archive. It does a little of all
 * that real programs do, so that the engines and the JIT load what they will need for those.
 */
final class Rehearsal {
    private static final int TURNS = 30;
    private static int total;

    private interface Shape {
        double area();
    }

    private record Square(int side) implements Shape {
        @Override
        public double area() {
            return side * side;
        }
    }

    private static final class Circle implements Shape {
        private volatile long radius = 2;

        @Override
        public synchronized double area() {
            return Math.PI * radius * radius++;
        }
    }

    private enum Colour {
        RED,
        GREEN
    }

    private Rehearsal() {}

    public static void main(String[] arguments) throws Exception {
        List<Shape> shapes = new ArrayList<>(List.of(new Square(3), new Circle(), new Square(1)));
        for (int turn = 0; turn < TURNS; turn++) {
            total += compute(shapes, turn) + choose(turn) + recover(turn, shapes.get(turn % shapes.size()));
        }
        shapes.sort(Comparator.comparingDouble(Shape::area));
        reachOut();
        System.out.printf("%s%n", "total " + total + ' ' + shapes.stream().map(Shape::area).toList());
    }

    private static int compute(List<Shape> shapes, int turn) {
        int[][] table = new int[2][TURNS];
        double sum = 0;
        for (int i = 0; i < TURNS; i++) {
            table[i & 1][i] = i * turn / 3 + (turn << 2 ^ i);
            Shape shape = shapes.get(i % shapes.size());
            sum += shape instanceof Square square ? square.side() : shape.area() + table[0][i];
        }
        IntUnaryOperator shifted = value -> value + turn;
        return shifted.applyAsInt((int) sum);
    }

    private static int choose(int turn) {
        int byRange = switch (Colour.values()[turn & 1]) {
            case RED -> 1;
            case GREEN -> 2;
        };
        return switch (new StringBuilder().append(turn).toString()) {
            case "1" -> byRange;
            case "20" -> Shape.class.getName().length();
            default -> 0;
        };
    }

    private static int recover(int turn, Object shape) {
        try {
            synchronized (shape) {
                return ((Square) shape).side() / (turn % 2);
            }
        } catch (ArithmeticException | ClassCastException e) {
            return new IllegalStateException(e).getStackTrace().length;
        } finally {
            total++;
        }
    }

    private static void reachOut() throws IOException, InterruptedException, ReflectiveOperationException {
        var thread = new Thread(() -> total++);
        thread.start();
        thread.join();
        Object circle = Class.forName(Circle.class.getName()).getDeclaredConstructor().newInstance();
        Shape.class.getMethod("area").invoke(circle);
        new ClassLoader() {}.getResource("Rehearsal.class");
        Path file = Files.createTempFile("rehearsal", ".txt");
        total += Files.readString(Files.writeString(file, "text")).length();
        Files.delete(file);
    }
}
