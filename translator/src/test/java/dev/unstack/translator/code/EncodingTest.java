package dev.unstack.translator.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.machine.RegisterMachine;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static final MethodInfo METHOD = BytecodeSource.method("()V", "return");
    private static final Origin ORIGIN = new Origin(METHOD, 0, -1, null);

    private static final List<String> MACHINES = List.of("register", "register-4", "two-address", "accumulator");

    private static void assertDecodesBack(RegisterCode code) {
        for (Encoding encoding : Encoding.values()) {
            EncodedCode encoded = code.encode(encoding);
            List<RegisterInstruction> decoded = code.decode(encoded.toBytes(), encoding);

            assertThat(describe(new RegisterCode(
                            code.method(), code.addressing(), code.registerCount(), decoded, List.of())))
                    .as("%s", code.method())
                    .isEqualTo(describe(code));
            assertThat(IntStream.range(0, decoded.size()).map(encoded::sizeOf).sum())
                    .isEqualTo(encoded.size());
        }
    }

    private static Translator translator(Level level, String machine) {
        return Samples.translator(level).forMachine((RegisterMachine) Machine.named(machine));
    }

    private static RegisterCode plain(List<RegisterInstruction> instructions) {
        return new RegisterCode(METHOD, Addressing.THREE_ADDRESS, 0, instructions, List.of());
    }

    private record Description(String text, Symbol symbol, List<ValueType> types) {}

    private static List<Description> describe(RegisterCode code) {
        List<Description> descriptions = new ArrayList<>();
        for (RegisterInstruction instruction : code.instructions()) {
            List<ValueType> types = new ArrayList<>(
                    instruction.operands().stream().map(Operand::type).toList());
            types.add(
                    instruction.result() == null
                            ? ValueType.VOID
                            : instruction.result().type());
            descriptions.add(new Description(RegisterText.of(code, descriptions.size()), instruction.symbol(), types));
        }
        return descriptions;
    }

    @ParameterizedTest
    @CsvSource({"O0, register", "O2, register", "O1, register-4", "O1, two-address", "O1, accumulator"})
    void realCodeDecodesBack(Level level, String machine) {
        Translator translator = translator(level, machine);
        for (ClassFile file : Samples.jdkClasses()) {
            file.methods().stream()
                    .filter(method -> method.code() != null)
                    .map(translator::translate)
                    .forEach(EncodingTest::assertDecodesBack);
        }
    }

    @Test
    void everyKindOfSymbolDecodesBack() {
        for (String machine : MACHINES) {
            for (Function function : IrParser.parse(Samples.everyConstruct()).functions()) {
                assertDecodesBack(translator(Level.O1, machine).generate(function));
            }
        }
    }

    @Property(tries = 200, seed = "1")
    void anyControlFlowDecodesBack(@ForAll long seed, @ForAll Level level) {
        assertDecodesBack(Samples.translator(level).translate(RandomBytecode.method(seed)));
    }

    @Property(tries = 300, seed = "1")
    void anyOperandsAndDistancesDecodeBack(
            @ForAll("instructions") List<RegisterInstruction> instructions, @ForAll int salt) {
        for (int i = 0; i < instructions.size(); i++) {
            Opcode opcode = instructions.get(i).opcode();
            if (opcode.isConditional() || opcode == Opcode.GOTO) {
                instructions.get(i).targets = new int[] {Math.floorMod(salt * (i + 1), instructions.size())};
            }
        }
        assertDecodesBack(plain(instructions));
    }

    @Property(tries = 300, seed = "1")
    void anySwitchDecodesBack(@ForAll Set<Integer> keys) {
        Symbol cases = new Symbol.Cases(
                keys.stream().mapToInt(Integer::intValue).sorted().toArray());
        var select = new RegisterInstruction(
                Opcode.SWITCH, null, new Operand[] {new Register(0, ValueType.INT, null)}, cases, ORIGIN);
        select.targets = new int[keys.size() + 1];

        assertDecodesBack(plain(List.of(select)));
    }

    @Provide
    Arbitrary<List<RegisterInstruction>> instructions() {
        List<Opcode> plain = Arrays.stream(Opcode.values())
                .filter(opcode -> opcode.fixedSignature() != null && !opcode.takesSymbol() && opcode != Opcode.CATCH)
                .toList();
        return Arbitraries.of(plain)
                .flatMap(EncodingTest::instruction)
                .list()
                .ofMinSize(1)
                .ofMaxSize(60);
    }

    private static Arbitrary<RegisterInstruction> instruction(Opcode opcode) {
        Signature signature = opcode.fixedSignature();
        List<Arbitrary<Operand>> operands = IntStream.range(0, signature.operandCount())
                .mapToObj(i -> operand(signature.operand(i)))
                .toList();
        return Combinators.combine(
                        register(signature.result()),
                        Combinators.combine(operands).as(list -> list.toArray(new Operand[0])))
                .as((result, read) -> new RegisterInstruction(
                        opcode, result.type() == ValueType.VOID ? null : result, read, Symbol.NONE, ORIGIN));
    }

    private static Arbitrary<Operand> operand(ValueType type) {
        return Arbitraries.<Operand>oneOf(register(type), Samples.literals(type).map(Immediate::new));
    }

    private static Arbitrary<Register> register(ValueType type) {
        return Arbitraries.oneOf(
                        Arbitraries.integers().between(0, 30),
                        Arbitraries.integers().between(0, 200_000))
                .map(number -> new Register(number, type, null));
    }

    @Test
    void anOpcodeAndAnOperandTakeOneByteAndAnIndexOrABranchTwo() {
        RegisterCode code = Samples.translator(Level.O1).generate(Samples.function("(Ljava/awt/Point;I)I", """
                entry(%point: ref, %n: int):
                    %x = getfield java/awt/Point.x:I, %point
                    %sum = iadd %x, 1
                    %far = imul %sum, 1000
                    if_ilt %far, %n then less else more
                less:
                    return 100
                more:
                    return %far
                """));

        assertThat(sizes(code, Encoding.BYTES)).containsExactly(5, 4, 6, 5, 3, 2);
        assertThat(sizes(code, Encoding.WORD32)).containsExactly(4, 4, 8, 4, 4, 4);
    }

    private static int[] sizes(RegisterCode code, Encoding encoding) {
        return IntStream.range(0, code.instructions().size())
                .map(code.encode(encoding)::sizeOf)
                .toArray();
    }

    @Test
    void theAccumulatorMachineHasRoomForItsOpcodesInOneByte() {
        assertThat(Forms.of(new Addressing(Integer.MAX_VALUE, false, true)).size())
                .isLessThanOrEqualTo(255);
    }
}
