package dev.unstack.verifier.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.translator.classfile.CompiledSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.stack.StackEngine;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The expected figures are worked out from javac's bytecode, by the rules of docs/counting.md. */
class MeasurerTest {
    private static final CompiledSource SAMPLE = SourceCompiler.compile(Path.of("Sample.java"), """
            public class Sample {
                int compute() { int a = 100; int b = 200; int c = 300; return (a + b) * c; }
                static int divide(int a, int b) { return a / b + 1; }
                static long twice(long value) { return value + value; }
                static void unused() {}

                public static void main(String[] args) throws InterruptedException {
                    new Sample().compute();
                    try { divide(1, args.length); } catch (ArithmeticException expected) {}
                    Runnable work = () -> java.util.stream.LongStream.range(0, 50_000).forEach(Sample::twice);
                    Thread other = new Thread(work);
                    other.start();
                    work.run();
                    other.join();
                }
            }""", List.of());

    private static final Measurement STACK = run(new StackEngine());
    private static final Measurement REGISTER = run(registers(Level.O1));

    @Test
    void theTextbookExample() {
        assertThat(work(STACK, "compute")).containsExactly(12L, 11L, 11L);
        assertThat(work(REGISTER, "compute")).containsExactly(3L, 2L, 3L);
        assertThat(figures(STACK, "compute").get(Metric.FETCHED_BYTES)).isEqualTo(17);
    }

    @Test
    void anInstructionThatThrowsCountsButWritesNothing() {
        assertThat(work(STACK, "divide")).containsExactly(3L, 4L, 2L);
        assertThat(work(REGISTER, "divide")).containsExactly(1L, 2L, 2L);
        assertThat(figures(STACK, "divide").get(Metric.STATIC_INSTRUCTIONS)).isEqualTo(6);
    }

    @Test
    void callbacksOnRacingThreadsLoseNoCount() {
        assertThat(figures(STACK, "twice").instructions()).isEqualTo(4 * 100_000);
        assertThat(figures(REGISTER, "twice").instructions()).isEqualTo(2 * 100_000);
    }

    @Test
    void theMixAddsUp() {

        for (Figures figures : List.of(STACK.total(), REGISTER.total())) {
            assertThat(Arrays.stream(Metric.values())
                            .filter(Metric::isMix)
                            .mapToLong(figures::get)
                            .sum())
                    .isEqualTo(figures.instructions());
        }
    }

    @Test
    void aBodyThatIsInlinedEverywhereIsNotCountedButItsCopiesAreChargedToIt() {
        MethodMeasurement inlined = named(run(registers(Level.O2)), "divide");

        assertThat(inlined.entries()).isZero();
        assertThat(inlined.figures().instructions()).isEqualTo(1);
        assertThat(inlined.figures().get(Metric.ARGUMENT_MOVES)).isZero();
        assertThat(STACK.names()).extracting(MethodId::name).doesNotContain("unused");
    }

    @Test
    void framesAndArgumentMoves() {
        assertThat(named(STACK, "twice").frameSize()).isEqualTo(2 + 4);
        assertThat(named(REGISTER, "twice").frameSize()).isEqualTo(2);
        assertThat(figures(STACK, "twice").get(Metric.ARGUMENT_MOVES)).isZero();
        assertThat(figures(REGISTER, "twice").get(Metric.ARGUMENT_MOVES)).isEqualTo(100_000);
    }

    private static Engine registers(Level level) {
        return new RegisterEngine(TranslationOptions.at(level));
    }

    private static Measurement run(Engine engine) {
        try (VirtualMachine vm = new VirtualMachine(VmOptions.of(SAMPLE).withCounting(true), engine)) {
            assertThat(vm.runMain("Sample", List.of()).status()).isZero();
            return Measurer.measure(vm, Counting.in(Encoding.BYTES));
        }
    }

    /** Instructions, frame reads and frame writes. */
    private static List<Long> work(Measurement measurement, String method) {
        Figures figures = figures(measurement, method);
        return List.of(figures.instructions(), figures.get(Metric.FRAME_READS), figures.get(Metric.FRAME_WRITES));
    }

    private static Figures figures(Measurement measurement, String method) {
        return named(measurement, method).figures();
    }

    private static MethodMeasurement named(Measurement measurement, String method) {
        return measurement.methods().stream()
                .filter(each -> each.method().name().equals(method))
                .findFirst()
                .orElseThrow();
    }
}
