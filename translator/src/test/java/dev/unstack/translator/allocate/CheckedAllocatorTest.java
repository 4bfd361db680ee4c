package dev.unstack.translator.allocate;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CheckedAllocatorTest {
    private static final MethodInfo SAMPLE = BytecodeSource.method("(II)I", "iload 0; iload 1; isub; ineg; ireturn");

    private static RegisterCode translate(MethodInfo method, Allocator allocator) {
        return Samples.translator(Level.O1)
                .forMachine(Machine.withRegisters(4, allocator))
                .translate(method);
    }

    @Property(tries = 100, seed = "1")
    void spillingEverythingIsRight(@ForAll long seed) {
        assertActsLikeItsBytecode(translate(RandomBytecode.method(seed), new SpillEverything()));
    }

    @Test
    void aReloadOfTheWrongValueIsNamed() {
        Allocator confused = (function, registers) -> {
            Instruction difference = function.entry().first();
            difference.setOperand(1, difference.operand(0));
            return new SpillEverything().allocate(function, registers);
        };

        assertThatThrownBy(() -> translate(SAMPLE, confused))
                .hasMessageContainingAll("isub", "operand 2 should be %1 or a copy of it, but is %0");
    }

    @Test
    void aParameterCannotMoveAndEveryResultNeedsAPlace() {
        assertThatThrownBy(() -> translate(SAMPLE, (function, registers) -> Allocation.of(function, Map.of())))
                .hasMessageContaining("%0 arrives in place 0");
        Allocator parametersOnly = (function, registers) -> Allocation.of(function, Spilling.copyParameters(function));
        assertThatThrownBy(() -> translate(SAMPLE, parametersOnly)).hasMessageContaining("%2 has no place");
    }
}
