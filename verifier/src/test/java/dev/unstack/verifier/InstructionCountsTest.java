package dev.unstack.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Regions, counts of blocks, and listeners. The expected counts are those of javap's listing. */
class InstructionCountsTest {
    private static final TranslationOptions O1 = TranslationOptions.at(Level.O1);

    private static final ClassSource CLASSES = SourceCompiler.compile(Path.of("Demo.java"), """
        public class Demo {
            public static void main(String[] args) throws Exception {
                twice(1);
                region(2);
                try { fails(0); } catch (ArithmeticException e) { }
                try { divide(0); } catch (ArithmeticException e) { }
                twice(3);
                spawns();
                sum(3);
                sixth(1, 2, 3, 4, 5, 6);
                Made.class.getDeclaredConstructor().newInstance();
            }
            static int twice(int x) { return x + x; }
            static int region(int x) { return twice(x); }
            static int fails(int x) { return divide(x); }
            static int sixth(int a, int b, int c, int d, int e, int f) { return f; }
            static int divide(int x) { return 1 / x; }
            static void spawns() throws Exception { Thread t = new Thread(() -> twice(4)); t.start(); t.join(); }
            static int sum(int n) { int s = 0; while (n > 0) { s += n--; } return s; }
            static class Made extends java.util.ArrayList<String> { Made() { twice(5); } }
        }
        """, List.of());

    private static final Guest DEMO = Guest.of(CLASSES, "Demo");

    @Test
    void aRegionCoversItsCalleesAndNoOtherCallOfThem() {
        Counts counts = DEMO.within("Demo.region").runOnStack().counts();
        // iload_0, invokestatic, ireturn; and iload_0, iload_0, iadd, ireturn
        assertThat(counts.instructions()).isEqualTo(7);
        assertThat(counts.byMethod()).containsOnlyKeys("Demo.region(I)I", "Demo.twice(I)I");
    }

    @Test
    void anExceptionEndsARegion() {
        Counts counts = DEMO.within("Demo.fails").runOnStack().counts();
        // iload_0, invokestatic; and iconst_1, iload_0, idiv. The call and the division write nothing.
        assertThat(counts.instructions()).isEqualTo(5);
        assertThat(counts.frameWrites()).isEqualTo(3);
    }

    @Test
    void anotherThreadIsOutsideARegion() {
        assertThat(DEMO.within("Demo.spawns").runOnStack().counts().byMethod()).containsOnlyKeys("Demo.spawns()V");
    }

    @Test
    void aConstructorThatTheJdkCallsIsARegionToItsEnd() {
        // aload_0, invokespecial, iconst_5, invokestatic, pop, return; and the four of twice
        assertThat(DEMO.within("Made.<init>").runOnStack().counts().instructions())
                .isEqualTo(10);
    }

    @Test
    void aRegionIsNeverInlinedThoughItsCalleesAre() {
        Run run = DEMO.within("Demo.region").runOnRegisters(TranslationOptions.at(Level.O2));
        assertThat(run.byInstruction())
                .extracting(count -> count.instruction().method())
                .containsOnly("Demo.region(I)I");
        assertThat(run.counts().instructions()).isPositive();
    }

    @Test
    void eachBlockHasItsCount() {
        assertThat(DEMO.within("Demo.sum").runOnStack().byBlock())
                .extracting(BlockCount::executed)
                .containsExactly(1L, 4L, 3L, 1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stack", "stack-opt", "register", "register-4", "two-address", "accumulator"})
    void aListenerHearsWhatIsCounted(String machine) {
        Map<MachineInstruction, Long> heard = new HashMap<>();
        Run run = DEMO.within("Demo.sum")
                .run(Machine.named(machine), O1, instruction -> heard.merge(instruction, 1L, Long::sum));

        assertThat(heard)
                .isNotEmpty()
                .isEqualTo(run.byInstruction().stream()
                        .collect(Collectors.toMap(InstructionCount::instruction, InstructionCount::executed)));
        assertThat(heard.entrySet().stream()
                        .mapToLong(entry -> entry.getKey().fetchedBytes() * entry.getValue())
                        .sum())
                .isEqualTo(run.counts().fetchedBytes());
    }

    @Test
    void spillsAreTheMovesThatNameASpillSlot() {
        Run run = DEMO.within("Demo.sixth").run(Machine.named("register-4"), O1);
        // The sixth parameter arrives in a spill slot, and only a move can get it out.
        assertThat(run.counts().spills()).isEqualTo(1);
        assertThat(DEMO.runOnRegisters(O1).counts().spills()).isZero();
    }

    @Test
    void aListenerThatFailsStopsTheRun() {
        AssertionError failure = new AssertionError("unexpected");
        assertThatThrownBy(() -> DEMO.run(Machine.STACK, O1, instruction -> {
                    throw failure;
                }))
                .hasCause(failure);
    }
}
