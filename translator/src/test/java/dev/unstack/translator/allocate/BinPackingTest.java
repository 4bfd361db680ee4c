package dev.unstack.translator.allocate;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Lowering;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BinPackingTest {
    private static RegisterCode translate(String source) {
        return Samples.translator(Level.O1).translate(BytecodeSource.method("(II)I", source));
    }

    private static Function inAnyOrder(long seed) {
        Function function = Samples.translator(Level.O1).lift(RandomBytecode.method(seed));
        List<Block> layout = new ArrayList<>(function.blocks());
        Collections.shuffle(layout.subList(1, layout.size()), new Random(seed));
        function.setLayout(layout);
        return function;
    }

    @Property(tries = 200, seed = "1")
    void blocksMayStandInAnyOrder(@ForAll long seed) {
        assertActsLikeItsBytecode(Samples.translator(Level.O1).generate(inAnyOrder(seed)));
    }

    @Property(tries = 200, seed = "2")
    void theCoarseRangesOfHugeMethodsAreSafe(@ForAll long seed, @ForAll boolean isShuffled) {
        Function function =
                isShuffled ? inAnyOrder(seed) : Samples.translator(Level.O1).lift(RandomBytecode.method(seed));

        Lowering coarse = new Lowering() {
            @Override
            public Allocation allocate(Function function, LoopDepths depths) {
                return BinPacking.allocate(function, new LiveRanges(function, 0, 0), depths);
            }
        };

        assertActsLikeItsBytecode(
                Samples.translator(Level.O1).forMachine(coarse).generate(function));
    }

    @Test
    void loopVariablesStayInTheirRegisters() {
        RegisterCode code = translate(
                "top: iload 0; ifle end; iload 1; iload 0; iadd; istore 1; iinc 0 -1; goto top; end: iload 1; ireturn");

        assertThat(RegisterText.of(code)).isEqualTo("""
                0: if_ile r0, 0 -> 4
                1: r1 = iadd r1, r0
                2: r0 = iadd r0, -1
                3: goto -> 0
                4: return r1
                """);
    }

    @Test
    void aPostIncrementNeedsNoMove() {
        RegisterCode code =
                translate("top: iload 0; iinc 0 1; iload 1; iadd; istore 1; iload 1; iflt top; iload 0; ireturn");

        assertThat(RegisterText.of(code)).doesNotContain("move");
    }

    @Test
    void aRegisterIsUsedAgainOnceItsValueIsDead() {
        RegisterCode code =
                translate("iload 0; iload 1; iadd; istore 2; iload 2; ineg; istore 3; iload 3; ineg; ireturn");

        assertThat(code.registerCount()).isEqualTo(2);
    }

    @Test
    void hundredsOfValuesMayBeLiveAtOnce() {
        String phase = "iinc 1 1; iload 1; iload 0; imul;".repeat(300) + "isub;".repeat(299) + "istore 0;";

        RegisterCode code = translate(phase.repeat(3) + "iload 0; ireturn");

        assertActsLikeItsBytecode(code);
        assertThat(code.registerCount()).isBetween(300, 320);
    }

    @Test
    void aReferenceIsLiveUntilItsLastUseOrThatOfAHandler() {
        RegisterCode code = Samples.translator(Level.O1)
                .generate(Samples.function("(Ljava/lang/Object;[II)Ljava/lang/Object;", """
                entry(%kept: ref, %array: ref, %i: int):
                    goto guarded
                guarded:
                    on any goto handler
                    %first = iaload %array, %i
                    %second = idiv 1, %first
                    return null
                handler:
                    catch
                    return %kept
                """));

        assertThat(code.liveReferences(0).stream()).containsExactly(0, 1);
        assertThat(code.liveReferences(1).stream()).containsExactly(0);
        assertThat(code.liveReferences(2).stream()).isEmpty();
        assertThat(code.registerName(2, 0)).isEqualTo("i");
    }
}
