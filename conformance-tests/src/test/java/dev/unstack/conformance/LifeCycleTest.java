package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.CompiledSource;
import dev.unstack.translator.classfile.SourceCompiler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Virtual machines and their classes, from the first load to the last collection. */
class LifeCycleTest {
    private static final String COUNTER = """
            interface First {}
            interface Second {}
            class Base implements Second { static int count = 1; }
            public class Counter extends Base implements First {
                public static void main(String[] args) {
                    long total = 0;
                    for (int i = 0; i < 20; i++) {
                        try {
                            total += new int[] {i, 2}[i % 3] * 3L / (i - 4);
                        } catch (ArithmeticException | IndexOutOfBoundsException e) {
                            total ^= e.getMessage().length();
                        }
                    }
                    Runnable print = () -> System.out.print(count++);
                    print.run();
                    System.exit(total == 0 ? 0 : count);
                }
            }
            """;
    private static final CompiledSource CLASSES = SourceCompiler.compile(Path.of("Counter.java"), COUNTER, List.of());

    @Test
    void machinesSideBySideShareNothing() {
        List<String> results = IntStream.range(0, 40)
                .parallel()
                .mapToObj(i -> {
                    var out = new ByteArrayOutputStream();
                    try (VirtualMachine vm = Mode.values()[i % Mode.values().length].newVm(printingTo(out, CLASSES))) {
                        return vm.runMain("Counter", List.of()).status() + " after " + out;
                    }
                })
                .toList();
        assertThat(results).containsOnly("2 after 1");
    }

    @ParameterizedTest
    @EnumSource
    void aClosedMachineIsCollected(Mode mode) throws InterruptedException {
        WeakReference<VirtualMachine> closed = runAndClose(mode);
        for (int i = 0; i < 50 && closed.get() != null; i++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(closed.get()).isNull();
    }

    private static WeakReference<VirtualMachine> runAndClose(Mode mode) {
        try (VirtualMachine vm = mode.newVm(printingTo(OutputStream.nullOutputStream(), CLASSES))) {
            assertThat(vm.runMain("Counter", List.of()).status()).isEqualTo(2);
            return new WeakReference<>(vm);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLogShowsEachStageInTheOrderOfJava(Mode mode, @TempDir Path folder) throws IOException {
        CLASSES.writeTo(folder);
        List<String> loadedOnJava = Guests.onJava(List.of("-verbose:class", "-cp", folder.toString(), "Counter"))
                .out()
                .lines()
                .filter(line -> line.contains("source: file:"))
                .map(line -> line.replaceAll(".*] (\\S+) source.*", "[load] $1"))
                .toList();
        var log = new ByteArrayOutputStream();
        try (VirtualMachine vm =
                mode.newVm(printingTo(OutputStream.nullOutputStream(), CLASSES).withClassLog(new PrintStream(log)))) {
            vm.runMain("Counter", List.of());
        }
        assertThat(log.toString().lines())
                .startsWith(loadedOnJava.toArray(String[]::new))
                .containsSubsequence(
                        "[verify] Base",
                        "[verify] Counter",
                        "[prepare] Counter",
                        "[initialise] Base",
                        "[initialise] Counter");
    }

    /** A damaged class is refused as bad input, or runs to an end that is the same in every mode. */
    @Property(tries = 400, seed = "3")
    void aDamagedClassIsRunOrRefused(@ForAll long place, @ForAll @IntRange(min = 0, max = 7) int bit) {
        byte[] damaged = CLASSES.read("Counter").clone();
        damaged[new Random(place).nextInt(damaged.length)] ^= (byte) (1 << bit);
        ClassSource source = name -> name.equals("Counter") ? damaged : CLASSES.read(name);
        List<String> ends =
                Stream.of(Mode.values()).map(mode -> endOf(mode, source)).toList();
        assertThat(ends).containsOnly(ends.get(0));
    }

    private static String endOf(Mode mode, ClassSource source) {
        var out = new ByteArrayOutputStream();
        try (VirtualMachine vm = mode.newVm(printingTo(out, source).withStepLimit(100_000))) {
            Exit exit = vm.runMain("Counter", List.of());
            if (exit.ending() == Exit.Ending.FAILED) {
                throw new AssertionError(mode + " failed", exit.cause());
            }
            return exit.ending() == Exit.Ending.FINISHED
                    ? exit.status() + " after " + out
                    : exit.ending().name();
        } catch (BadInputException e) {
            assertThat(e).hasMessageContaining("Counter");
            return "refused";
        }
    }

    private static VmOptions printingTo(OutputStream out, ClassSource source) {
        return VmOptions.of(source)
                .withStreams(
                        InputStream.nullInputStream(),
                        new PrintStream(out),
                        new PrintStream(OutputStream.nullOutputStream()));
    }
}
