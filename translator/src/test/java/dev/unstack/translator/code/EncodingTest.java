package dev.unstack.translator.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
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
import org.junit.jupiter.params.provider.EnumSource;

class EncodingTest {
    private static final MethodInfo METHOD = BytecodeSource.method("()V", "return");
    private static final Origin ORIGIN = new Origin(METHOD, 0, -1, null);

    private static void assertDecodesBack(RegisterCode code) {
        byte[] bytes = code.encode();

        assertThat(describe(code.decode(bytes))).as("%s", code.method()).isEqualTo(describe(code.instructions()));
        assertThat(bytes).hasSize(code.codeBytes());
        assertThat(IntStream.range(0, code.instructions().size())
                        .map(code::encodedSize)
                        .sum())
                .isEqualTo(bytes.length);
    }

    private record Description(String text, Symbol symbol, List<ValueType> types) {}

    private static List<Description> describe(List<RegisterInstruction> instructions) {
        List<Description> descriptions = new ArrayList<>();
        for (RegisterInstruction instruction : instructions) {
            List<ValueType> types = new ArrayList<>(
                    instruction.operands().stream().map(Operand::type).toList());
            types.add(
                    instruction.result() == null
                            ? ValueType.VOID
                            : instruction.result().type());
            descriptions.add(new Description(RegisterText.of(instruction), instruction.symbol(), types));
        }
        return descriptions;
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void realCodeDecodesBack(Level level) {
        Translator translator = Samples.translator(level);
        for (ClassFile file : Samples.jdkClasses()) {
            file.methods().stream()
                    .filter(method -> method.code() != null)
                    .map(translator::translate)
                    .forEach(EncodingTest::assertDecodesBack);
        }
    }

    @Test
    void everyKindOfSymbolDecodesBack() {
        for (Function function : IrParser.parse(Samples.everyConstruct()).functions()) {
            assertDecodesBack(Samples.translator(Level.O1).generate(function));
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
        assertDecodesBack(new RegisterCode(METHOD, 0, instructions, List.of()));
    }

    @Property(tries = 300, seed = "1")
    void anySwitchDecodesBack(@ForAll Set<Integer> keys) {
        Symbol cases = new Symbol.Cases(
                keys.stream().mapToInt(Integer::intValue).sorted().toArray());
        var select = new RegisterInstruction(
                Opcode.SWITCH, null, new Operand[] {new Register(0, ValueType.INT, null)}, cases, ORIGIN);
        select.targets = new int[keys.size() + 1];

        assertDecodesBack(new RegisterCode(METHOD, 1, List.of(select), List.of()));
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
    void realCodeIsNoLargerThanItsBytecode() {
        Translator translator = Samples.translator(Level.O1);
        List<MethodInfo> methods = Samples.jdkClasses().stream()
                .flatMap(file -> file.methods().stream())
                .filter(method -> method.code() != null)
                .toList();

        assertThat(methods.stream()
                        .mapToInt(method -> translator.translate(method).codeBytes())
                        .sum())
                .isLessThanOrEqualTo(methods.stream()
                        .mapToInt(method -> method.requireCode().length())
                        .sum());
    }
}
