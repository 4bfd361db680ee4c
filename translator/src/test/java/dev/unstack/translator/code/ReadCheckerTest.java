package dev.unstack.translator.code;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.BinPacking;
import dev.unstack.translator.allocate.LoopDepths;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ReadCheckerTest {
    private static RegisterCode translate(MethodInfo method, Allocator allocator) {
        Translator unchecked = new Translator(TranslationOptions.at(Level.O1), Samples.JDK);
        return unchecked.forMachine(Machine.withRegisters(1000, allocator)).translate(method);
    }

    /** The usual allocation, but with one variable in the wrong register. */
    private static Allocator misplacing(int id, int register) {
        return (function, registers) -> {
            Allocation right = BinPacking.allocate(function, new LoopDepths(function));
            return new Allocation() {
                @Override
                public int registerOf(Variable variable) {
                    return variable.id() == id % function.variableLimit() ? register : right.registerOf(variable);
                }

                @Override
                public int registerCount() {
                    return right.registerCount();
                }
            };
        };
    }

    @Test
    void namesTheFirstWrongRead() {
        MethodInfo method = BytecodeSource.method("(II)I", "iload 0; ineg; iload 1; iadd; iload 1; imul; ireturn");

        assertThatThrownBy(() -> translate(method, misplacing(2, 1)))
                .isInstanceOf(TranslationException.class)
                .hasMessageEndingWith("instruction 1 (r0 = iadd r1, r1): r1 should hold %1, but holds %2");
    }

    @Test
    void aRegisterBeyondTheFrameIsRefused() {
        MethodInfo method = BytecodeSource.method("(II)I", "iload 0; ineg; ireturn");

        assertThatThrownBy(() -> translate(method, misplacing(2, 7))).hasMessageContaining("outside the frame");
    }

    @Property(tries = 400, seed = "1")
    void whatItAcceptsIsRight(@ForAll long seed) {
        Random random = new Random(seed);
        RegisterCode code;
        try {
            code = translate(RandomBytecode.method(seed), misplacing(random.nextInt(1000), random.nextInt(4)));
        } catch (TranslationException refused) {
            return;
        }
        assertActsLikeItsBytecode(code);
    }
}
