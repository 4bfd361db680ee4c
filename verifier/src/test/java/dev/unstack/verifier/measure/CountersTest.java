package dev.unstack.verifier.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Observer;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.generate.GeneratedProgram;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongBiFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The counters stand only where runs start. An observer, which is told of every instruction, is their oracle. */
class CountersTest {
    private static final List<Machine> MACHINES = List.of(Machine.STACK, Machine.STACK_OPT, Machine.REGISTER);

    private static final ClassSource AWKWARD = SourceCompiler.compile(Path.of("Main.java"), """
            public class Main {
                static int sum;
                static class Exits { static int value = 1; static { System.exit(0); } }

                static void endless(int[] array) { for (int i = 0; ; i++) { array[i] = i; sum += i; } }
                static int cutInEitherPhase(int[] array, int i) { return (i > 0 ? array : null)[i] + 1; }
                static int fallsThrough(int i) { switch (i) { case 0: i += 2; case 1: i *= 3; default: return i; } }
                static synchronized void waits() { try { Main.class.wait(); } catch (Exception e) {} sum++; }
                static int folds() { int a = 6, b = 7; return a * b; }
                static int loops(int n) { int s = 0; for (int i = 0; i < n; i++) s += i; return s; }

                public static void main(String[] args) {
                    try { endless(new int[5]); } catch (RuntimeException expected) {}
                    for (int i = 0; i < 4; i++) {
                        try { sum += fallsThrough(i) + cutInEitherPhase(new int[3], i); } catch (RuntimeException e) {}
                    }
                    sum += folds() + loops(10);
                    Thread waiter = new Thread(Main::waits);
                    waiter.setDaemon(true);
                    waiter.start();
                    waitFor(waiter);
                    sum = sum * Exits.value + 1;
                }

                static void waitFor(Thread waiter) { while (waiter.getState() != Thread.State.WAITING) {} }
            }""", List.of());

    private static final class Tally implements Observer {
        final Map<String, Long> counts = new TreeMap<>();

        @Override
        public synchronized void executing(Frame frame) {
            add(counts, frame.code(), frame.index(), 1);
        }
    }

    /** How long a thread spins is not the same in two runs. */
    private static void add(Map<String, Long> counts, Code code, int index, long times) {
        if (times != 0 && !code.method.name().equals("waitFor")) {
            counts.merge(code.method + "@" + index, times, Long::sum);
        }
    }

    private static Map<String, Long> run(
            Machine machine, VmOptions options, ToLongBiFunction<ExecutionCounts, Integer> figure) {
        var nowhere = new PrintStream(OutputStream.nullOutputStream());
        Map<String, Long> figures = new TreeMap<>();
        try (var vm = new VirtualMachine(
                options.withStreams(InputStream.nullInputStream(), nowhere, nowhere),
                MachineEngines.of(machine, TranslationOptions.at(Level.O1)))) {
            vm.runMain("Main", List.of());
            for (Code code : vm.executions()) {
                ExecutionCounts counts = code.counts();
                for (int index = 0; index < code.instructionCount(); index++) {
                    add(figures, code, index, figure.applyAsLong(counts, index));
                }
            }
        }
        return figures;
    }

    private static void assertCountsAreExact(ClassSource program) {
        VmOptions counting = VmOptions.of(program).withCounting(true);
        for (Machine machine : MACHINES) {
            var tally = new Tally();
            run(machine, VmOptions.of(program).withObserver(tally), ExecutionCounts::executed);

            assertThat(run(machine, counting, ExecutionCounts::executed))
                    .isNotEmpty()
                    .isEqualTo(tally.counts);
            assertThat(run(machine, counting.withStepLimit(1L << 40), ExecutionCounts::dispatched))
                    .as("dispatches, with other probes in the way")
                    .isEqualTo(run(machine, counting, ExecutionCounts::dispatched));
        }
    }

    private static long dispatches(Machine machine, String method) {
        return run(machine, VmOptions.of(AWKWARD).withCounting(true), ExecutionCounts::dispatched).entrySet().stream()
                .filter(entry -> entry.getKey().startsWith("Main." + method + "("))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    @Test
    void throwsExitsWaitsAndJoinsLoseNoCount() {
        assertCountsAreExact(AWKWARD);
    }

    @Property(tries = 6, seed = "1")
    void norDoGeneratedPrograms(@ForAll long seed) {
        assertCountsAreExact(GeneratedProgram.of(seed).classes()::get);
    }

    @Test
    void aSuperinstructionIsOneDispatchAndALinkedJumpIsNone() {
        // [const store] [const store], 11 [load load if], 10 [load load add] [store] [iinc], [load] [return]
        assertThat(dispatches(Machine.STACK, "loops")).isEqualTo(2 + 11 + 10 * 3 + 2);
        // [move move] [if], 10 [add add] [if], [return]
        assertThat(dispatches(Machine.REGISTER, "loops")).isEqualTo(2 + 10 * 2 + 1);
    }

    @Test
    void bothInterpretersFoldConstants() {
        assertThat(dispatches(Machine.STACK_OPT, "folds")).isEqualTo(2);
        assertThat(dispatches(Machine.REGISTER, "folds")).isEqualTo(2);
    }
}
