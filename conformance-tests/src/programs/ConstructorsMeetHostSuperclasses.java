import java.io.*;
import java.util.*;

/** Guest classes that extend the JDK's: calls back during construction, protected members, super calls. */
public class ConstructorsMeetHostSuperclasses {
    static class Seeded extends Random {
        long calls = 100;

        Seeded(boolean small) {
            super(small ? 1 : switch (Objects.hash(small)) { case 0 -> 2; default -> 3; });
        }

        @Override
        public void setSeed(long seed) {
            System.out.println("seed " + seed + " while calls is " + calls);
            super.setSeed(seed);
        }

        int bits() { return next(5); }
    }

    static class Buffer extends ByteArrayOutputStream {
        Buffer() { this(4, 2.5); count = 1; }

        private Buffer(long size, double factor) { super((int) (size * factor)); }

        int capacity() { return buf.length; }
    }

    static class Recent<K, V> extends LinkedHashMap<K, V> {
        @Override
        protected boolean removeEldestEntry(Map.Entry<K, V> eldest) { return size() > 2; }

        @Override
        public Object clone() { return super.clone(); }
    }

    static class Refusing extends StringWriter {
        Refusing(int size) { super(check(size)); }

        static int check(int size) {
            if (size == 0) throw new IllegalStateException("before super");
            return size;
        }
    }

    class Inner extends AbstractList<String> {
        @Override
        public String get(int index) { return prefix + index + modCount; }

        @Override
        public int size() { return 2; }
    }

    static class Uncloneable {
        Object copy() throws CloneNotSupportedException { return clone(); }
    }

    static class Notifier extends javax.management.NotificationBroadcasterSupport {
        Notifier() { super(new javax.management.MBeanNotificationInfo(null, "varargs", "")); }
    }

    /** The VM learns of a thread or a loader before its fields are set, and must not ask for its hash then. */
    static class Worker extends Thread {
        final String job = "job".trim();

        @Override
        public int hashCode() { return job.hashCode(); }

        @Override
        public void run() { System.out.println(job); }
    }

    static class Keyed extends ClassLoader {
        final String key = "key".trim();

        @Override
        public int hashCode() { return key.hashCode(); }
    }

    final String prefix = "item".trim();

    public static void main(String[] args) throws InterruptedException {
        System.out.println(new ProcessBuilder("a", "b").command() + new Notifier().getNotificationInfo()[0].getName());
        var worker = new Worker();
        worker.start();
        worker.join();
        System.out.println(new Keyed().hashCode());
        System.out.println(new Seeded(true).bits() + " " + new Seeded(false).bits());
        System.out.println(new Buffer().capacity() + " " + new Buffer().size());
        var recent = new Recent<Integer, String>();
        for (int i = 0; i < 5; i++) recent.put(i, "v");
        System.out.println(recent.clone() + " " + recent.clone().getClass());
        System.out.println(new ConstructorsMeetHostSuperclasses().new Inner());
        long captured = args.length + 7;
        System.out.println(new HashSet<>(List.of(1L, 2L)) {
            @Override
            public boolean add(Long value) { return super.add(value + captured); }
        });
        for (int size : new int[] {0, -1}) {
            try {
                new Refusing(size);
            } catch (RuntimeException e) {
                System.out.println(e);
            }
        }
        try {
            new Uncloneable().copy();
        } catch (CloneNotSupportedException e) {
            System.out.println(e);
        }
    }
}
