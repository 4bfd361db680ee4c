package dev.unstack.translator.machine;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Addressing;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Lowering;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MachineTest {
    private static final String SUM =
            "top: iload 0; ifle end; iload 0; iload 1; iadd; istore 1; iinc 0 -1; goto top; end: iload 1; ireturn";

    private static Translator translator(Level level, String machine) {
        return Samples.translator(level).forMachine((RegisterMachine) Machine.named(machine));
    }

    private static String listing(String machine, String source) {
        return RegisterText.of(translator(Level.O1, machine).translate(BytecodeSource.method("(II)I", source)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"stack", "stack-opt", "register", "register-4", "register-255", "two-address", "accumulator"})
    void isFoundByItsName(String name) {
        assertThat(Machine.named(name).name()).isEqualTo(name);
        assertThat(Machine.named(name)).isEqualTo(Machine.named(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "vliw", "register-3", "register-", "register-K", "register--4", "register-99999999999"})
    void anUnknownNameGetsTheChoices(String name) {
        assertThatThrownBy(() -> Machine.named(name))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("'" + name + "'", "stack-opt", "accumulator", "register-K for any K from 4");
    }

    @Property(tries = 120, seed = "1")
    void anyControlFlowKeepsItsMeaning(@ForAll long seed, @ForAll Level level) {
        for (String machine : List.of("register-4", "two-address", "accumulator")) {
            assertActsLikeItsBytecode(translator(level, machine).translate(RandomBytecode.method(seed)));
        }
    }

    @Test
    void twoAddressCodeCommutesToSaveAMove() {
        assertThat(listing("two-address", SUM)).contains("r1 = iadd r1, r0").doesNotContain("move");
    }

    @Test
    void twoAddressCodeCopiesAnOperandThatLivesOn() {
        assertThat(listing("two-address", "iload 0; iload 1; isub; iload 0; ishl; ireturn"))
                .isEqualTo("""
                0: r2 = move r0
                1: r2 = isub r2, r1
                2: r2 = ishl r2, r0
                3: return r2
                """);
    }

    @Test
    void aLoopCounterGoesRoundInTheAccumulator() {
        String code = listing("accumulator", "iinc 0 1; " + SUM);

        assertThat(code).isEqualTo("""
                 0: acc = move r0
                 1: acc = iadd acc, 1
                 2: r0 = move acc
                 3: if_ile acc, 0 -> 10
                 4: acc = iadd acc, r1
                 5: r1 = move acc
                 6: acc = move r0
                 7: acc = iadd acc, -1
                 8: r0 = move acc
                 9: goto -> 3
                10: acc = move r1
                11: return acc
                """);
    }

    @Test
    void valuesThatALoopDoesNotUseAreSpilledOutsideIt() {
        String early = "iload 0; iload 1; imul; iload 0; iload 1; isub; iload 0; iload 1; ixor; iload 0; iload 1; ior;";
        String code = listing("register-4", early + SUM.replace("ireturn", "iadd; iadd; iadd; iadd; ireturn"));

        assertThat(code).contains("s0 = move");
        assertThat(code.substring(code.indexOf("if_ile"), code.indexOf("goto"))).doesNotContain("move");
    }

    @ParameterizedTest
    @CsvSource({
        "two-address, over its first operand",
        "accumulator, must go to the accumulator",
        "register-4, may name a spill slot"
    })
    void codeThatBreaksARuleIsRefused(String name, String rule) {
        RegisterMachine machine = (RegisterMachine) Machine.named(name);
        Lowering careless = new Lowering() {
            @Override
            public Addressing addressing() {
                return machine.addressing();
            }

            @Override
            public String ruleBrokenBy(RegisterInstruction instruction, RegisterCode code) {
                return machine.ruleBrokenBy(instruction, code);
            }
        };
        MethodInfo crowded =
                BytecodeSource.method("(II)I", "iload 0; iload 1; isub;".repeat(6) + "isub;".repeat(5) + "ireturn");

        assertThatThrownBy(
                        () -> Samples.translator(Level.O1).forMachine(careless).translate(crowded))
                .isInstanceOf(TranslationException.class)
                .hasMessageContaining(rule);
    }
}
