package dev.unstack.translator.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.testing.Verdicts;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** A class with a damaged byte is refused exactly when the running JVM refuses it, and never crashes the checks. */
class DamagedClassTest {
    private static final String SOURCE = """
            import java.util.*;

            public class Sample {
                static final long LIMIT = 1L << 40;
                private double[] values = new double[3];
                protected String name;

                Sample(boolean flag) { this(flag ? "a" : new String("b")); }
                Sample(String name) { this.name = name; }

                long sum(int[][] rows, List<Number> more) {
                    long total = 0;
                    for (int[] row : rows) for (int i = 0; i < row.length; i++) total += row[i]++;
                    Number last = more.isEmpty() ? Integer.valueOf(1) : more.get(0);
                    return total > LIMIT ? last.longValue() : (long) (values[1] *= total);
                }

                synchronized int choose(Object key) {
                    try {
                        switch (key.hashCode()) { case 1: case 2: case 3: return 1; default: }
                        switch (name.length()) { case 10: case 1000: throw new IllegalStateException(name); }
                        synchronized (key) { return key instanceof int[] array ? array[0] : -1; }
                    } catch (IllegalStateException | ArithmeticException e) {
                        return e.hashCode();
                    } finally {
                        name = null;
                    }
                }
            %s}
            """;

    private static final byte[] MODERN = compile("Runnable later(int n) { return () -> name = name + n; }");
    private static final byte[] WITHOUT_STACK_MAPS = asVersion49(compile(""));

    @Property(tries = 3000, seed = "1")
    void withStackMaps(@ForAll long place, @ForAll @IntRange(min = 1, max = 255) int change) {
        check(MODERN, place, change);
    }

    @Property(tries = 3000, seed = "2")
    void withoutStackMaps(@ForAll long place, @ForAll @IntRange(min = 1, max = 255) int change) {
        check(WITHOUT_STACK_MAPS, place, change);
    }

    private static void check(byte[] valid, long place, int change) {
        byte[] bytes = valid.clone();
        int offset = new Random(place).nextInt(bytes.length);
        bytes[offset] ^= (byte) change;
        String ours = Verdicts.ours(bytes);
        LinkageError theirs = Verdicts.errorOfJvm(bytes);
        // The class's own name and its supertypes are a loader's business.
        if (!(theirs instanceof NoClassDefFoundError || theirs instanceof IncompatibleClassChangeError)) {
            assertThat(ours.equals(Verdicts.ACCEPTED))
                    .as("byte %d: %s against %s", offset, ours, theirs)
                    .isEqualTo(theirs == null);
        }
    }

    private static byte[] compile(String extraMember) {
        return SourceCompiler.compile(Path.of("Sample.java"), SOURCE.formatted(extraMember), List.of())
                .read("Sample");
    }

    private static byte[] asVersion49(byte[] bytes) {
        var writer = new ClassWriter(0);
        new ClassReader(bytes).accept(writer, ClassReader.SKIP_FRAMES);
        return ByteBuffer.wrap(writer.toByteArray())
                .putShort(6, (short) Opcodes.V1_5)
                .array();
    }
}
