import java.util.List;

/** The exceptions that the JVM itself throws carry the messages that java gives. */
public class JvmExceptionMessages {
    interface Shape {
        double area(int[] sides, String unit);
    }

    static class Node {
        static Node root;
        Node next;
        int value;
        volatile long stamp;
        int[][] grid = new int[2][];

        Node next() {
            return next;
        }

        private void hidden() {}
    }

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException | Error e) {
            System.out.println(e + " at " + e.getStackTrace()[0]);
        }
    }

    static void nulls(Node node, Node none, Shape shape, long[] longs, Object[] objects, int index) {
        attempt(() -> none.value++);
        attempt(() -> none.stamp = 1);
        attempt(() -> none.hidden());
        attempt(() -> node.next.next.value = 2);
        attempt(() -> node.next().next());
        attempt(() -> Node.root.next());
        attempt(() -> node.grid[index][0] = 1);
        attempt(() -> shape.area(null, ""));
        attempt(() -> longs[0]++);
        attempt(() -> objects[0] = "");
        attempt(() -> System.out.println(longs.length));
        attempt(() -> longs.clone());
        attempt(() -> none.hashCode());
        attempt(() -> none.getClass());
        attempt(() -> ((String) null).length());
        attempt(() -> ((List<?>) null).size());
        attempt(() -> System.out.println((int) (Integer) null));
        attempt(() -> (index > 0 ? none : node.next).next());
        attempt(() -> { throw null; });
        attempt(() -> { synchronized (none) {} });
        attempt(() -> { throw new NullPointerException(); });
    }

    static void arrays(int[] ints, Object[] strings, int negative) {
        attempt(() -> ints[3] = 0);
        attempt(() -> System.out.println(ints[negative]));
        attempt(() -> strings[0] = 1);
        attempt(() -> strings[1] = 1);
        attempt(() -> strings[0] = new Node[0]);
        attempt(() -> System.out.println(new byte[negative]));
        attempt(() -> System.out.println(new Node[negative]));
        attempt(() -> System.out.println(new int[0][negative]));
        attempt(() -> System.arraycopy(ints, 2, ints, 0, 2));
    }

    static void casts(Object text, Object node, Object array) {
        attempt(() -> System.out.println((Integer) text));
        attempt(() -> System.out.println((Node) text));
        attempt(() -> System.out.println((Shape) node));
        attempt(() -> System.out.println((java.sql.Date) node));
        attempt(() -> System.out.println((Node[]) array));
        attempt(() -> System.out.println((int[]) node));
    }

    public static void main(String[] args) {
        nulls(new Node(), null, null, null, null, 1);
        arrays(new int[3], new String[1], -1);
        casts("", new Node(), new int[0][]);
        attempt(() -> System.out.println(1 / args.length));
        attempt(() -> System.out.println(1L % args.length));
        attempt(() -> new Node().notify());
    }
}
