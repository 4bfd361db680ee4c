package dev.unstack.conformance.passes;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random Java program that does little but read and write a few fields: through references that may be null or the
 * same, through small methods that may be overridden, in loops, and under handlers. {@code Test.f} returns a hash of
 * all that it saw, with the message and the top frame of each exception.
 */
final class FieldProgram {
    private static final int METHODS = 25;
    private static final int DEPTH = 3;

    private static final String TEMPLATE = """
            class Cell {
                int x; byte y; volatile int z; Cell next = this;
                final int getX() { return x; }
                final void setY(int value) { y = (byte) value; }
                final int ratio(int divisor) { return 60 / divisor + x; }
                int size() { return x + 1; }
            }
            class OddCell extends Cell {
                @Override int size() { next.x += 3; Test.s++; return y; }
            }
            public class Test extends Cell {
                static final int K = Integer.parseInt("3");
                static int s, hash;
                static synchronized void disturb(Cell cell) { s += 7; cell.x ^= s; }
                static void see(int value) { hash = 31 * hash + value; }
                static void see(RuntimeException e) { see((e.getMessage() + e.getStackTrace()[0]).hashCode()); }
                public static int f() {
                    for (int n = 0; n < 24; n++) {
                        Test test = new Test();
                        Cell a = n %% 8 == 7 ? null : n < 12 ? new Cell() : new OddCell();
                        Cell b = n %% 3 == 0 ? a : n %% 3 == 1 ? test : n %% 2 == 0 ? null : new Cell();
            %s
                    }
                    return hash;
                }
            %s
            }
            """;

    private final Random random;
    private int names;

    private FieldProgram(long seed) {
        random = new Random(seed);
    }

    static String source(long seed) {
        FieldProgram program = new FieldProgram(seed);
        String call = "try { see(test.m%d(a, b, n %% 5)); } catch (RuntimeException e) { see(e); }";
        return TEMPLATE.formatted(
                IntStream.range(0, METHODS).mapToObj(call::formatted).collect(Collectors.joining("\n")),
                IntStream.range(0, METHODS).mapToObj(program::method).collect(Collectors.joining("\n")));
    }

    private String method(int number) {
        return "int m%d(Cell a, Cell b, int n) { int v = n; %s return v + %s; }"
                .formatted(number, statements(DEPTH), value());
    }

    private String statements(int depth) {
        return IntStream.range(0, 1 + random.nextInt(4))
                .mapToObj(i -> depth > 0 && random.nextInt(3) == 0 ? compound(depth - 1) : simple())
                .collect(Collectors.joining("\n"));
    }

    private String compound(int depth) {
        int name = names++;
        String body = statements(depth);
        return switch (random.nextInt(5)) {
            case 0 -> "if (%s) { %s }".formatted(condition(), body);
            case 1 -> "if (%s) { %s } else { %s }".formatted(condition(), body, statements(depth));
            case 2 -> "try { %s } catch (RuntimeException e%d) { see(e%2$d); v++; }".formatted(body, name);
            case 3 -> "for (int i%1$d = 0; i%1$d < n; i%1$d++) { %2$s }".formatted(name, body);
            default ->
                "for (int i%1$d = 0; i%1$d < n && (%2$s); i%1$d++) { if (%3$s) continue; %4$s }"
                        .formatted(name, condition(), condition(), body);
        };
    }

    private String simple() {
        return switch (random.nextInt(12)) {
            case 0, 1 -> cell() + ".x = " + value() + ";";
            case 2 -> cell() + ".setY(" + value() + " * 77);";
            case 3 -> "s += " + value() + ";";
            case 4 -> oneOf("disturb(" + cell() + ");", cell() + ".z++;");
            case 5 -> oneOf("a", "b", cell() + ".next") + " = " + cell() + ";";
            case 6 -> "v = " + value() + " & 3;";
            default -> "v = 3 * v + " + value() + ";";
        };
    }

    private String condition() {
        return oneOf(
                "n < 2", "a == null", "b != null", "v == 1 || v == 2 || v == K", "n != 0 && n != 4", value() + " > v");
    }

    private String value() {
        String member = oneOf(".x", ".x", ".x", ".y", ".getX()", ".size()", ".ratio(n)");
        return random.nextInt(5) == 0 ? oneOf("s", "K", "1", "Math.abs(v)") : cell() + member;
    }

    private String cell() {
        return oneOf("a", "b", "this", "this", "next", "a.next");
    }

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
