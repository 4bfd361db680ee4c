package dev.unstack.benchmarks.guest;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/** Loops that each stress one mechanism. The loop is guest code too, so entering the engine is paid for once. */
public enum Kernel implements IntToLongFunction {
    /** Arithmetic and a branch, and nothing else. */
    DISPATCH {
        @Override
        public long applyAsLong(int rounds) {
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += (i & 1) == 0 ? i * 3 : i >> 1;
            }
            return sum;
        }
    },
    STATIC_CALL {
        @Override
        public long applyAsLong(int rounds) {
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += twice(i);
            }
            return sum;
        }
    },
    /** Bound at resolution, as are constructor and {@code super} calls. */
    PRIVATE_CALL {
        @Override
        public long applyAsLong(int rounds) {
            Cell cell = new Cell(1);
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += cell.plus(i);
            }
            return sum;
        }
    },
    /** One receiver class. */
    VIRTUAL_CALL {
        @Override
        public long applyAsLong(int rounds) {
            Shape[] shapes = {new Square(), new Square(), new Square(), new Square()};
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += shapes[i & 3].area(i);
            }
            return sum;
        }
    },
    /** Three receiver classes in turn. */
    MEGAMORPHIC_CALL {
        @Override
        public long applyAsLong(int rounds) {
            Shape[] shapes = {new Square(), new Triangle(), new Line(), new Square()};
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += shapes[i & 3].area(i);
            }
            return sum;
        }
    },
    INTERFACE_CALL {
        @Override
        public long applyAsLong(int rounds) {
            Measurable[] shapes = {new Square(), new Triangle(), new Square(), new Triangle()};
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += shapes[i & 3].area(i);
            }
            return sum;
        }
    },
    /** A capturing lambda: {@code invokedynamic}, then a call through it. */
    LAMBDA_CALL {
        @Override
        public long applyAsLong(int rounds) {
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                int captured = i;
                Measurable lambda = size -> size + captured;
                sum += lambda.area(i);
            }
            return sum;
        }
    },
    FIELDS {
        @Override
        public long applyAsLong(int rounds) {
            Cell cell = new Cell(0);
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                cell.value += i;
                cell.total += cell.value;
                sum += cell.total;
            }
            return sum;
        }
    },
    ARRAYS {
        @Override
        public long applyAsLong(int rounds) {
            int[] numbers = new int[256];
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                numbers[i & 255] += numbers[(i + 7) & 255] + 1;
                sum += numbers[i & 255];
            }
            return sum;
        }
    },
    /** Objects that escape, so that no engine can do without them. */
    ALLOCATION {
        @Override
        public long applyAsLong(int rounds) {
            Cell[] cells = new Cell[16];
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                cells[i & 15] = new Cell(i);
                sum += cells[i & 15].value;
            }
            return sum;
        }
    },
    /** A new exception, with its stack trace, caught one frame up. */
    EXCEPTIONS {
        @Override
        public long applyAsLong(int rounds) {
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                try {
                    fail();
                } catch (IllegalStateException expected) {
                    sum++;
                }
            }
            return sum;
        }
    },
    REFLECTIVE_CALL {
        @Override
        public long applyAsLong(int rounds) {
            Method twice = findTwice();
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += invoke(twice, i);
            }
            return sum;
        }
    },
    CALL_TO_JDK {
        @Override
        public long applyAsLong(int rounds) {
            String text = "0123456789abcdef";
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += text.charAt(i & 15) + Math.max(i, 5);
            }
            return sum;
        }
    },
    /** {@code Objects.hashCode} calls back into the guest. */
    CALL_FROM_JDK {
        @Override
        public long applyAsLong(int rounds) {
            Cell cell = new Cell(3);
            long sum = 0;
            for (int i = 0; i < rounds; i++) {
                sum += Objects.hashCode(cell);
            }
            return sum;
        }
    };

    static int twice(int value) {
        return 2 * value;
    }

    static void fail() {
        throw new IllegalStateException();
    }

    static Method findTwice() {
        try {
            return Kernel.class.getDeclaredMethod("twice", int.class);
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    static int invoke(Method method, int argument) {
        try {
            return (Integer) method.invoke(null, argument);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static final class Cell {
        int value;
        long total;

        Cell(int value) {
            this.value = value;
        }

        private int plus(int other) {
            return value + other;
        }

        @Override
        public int hashCode() {
            return value;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cell cell && cell.value == value;
        }
    }

    interface Measurable {
        int area(int size);
    }

    abstract static class Shape implements Measurable {
        @Override
        public abstract int area(int size);
    }

    static final class Square extends Shape {
        @Override
        public int area(int size) {
            return size * size;
        }
    }

    static final class Triangle extends Shape {
        @Override
        public int area(int size) {
            return size * size / 2;
        }
    }

    static final class Line extends Shape {
        @Override
        public int area(int size) {
            return 0;
        }
    }
}
