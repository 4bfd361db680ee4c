package dev.unstack.translator.assemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.ClassDeclaration;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.FunctionBuilder;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.testing.HostCalls;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrParser;
import dev.unstack.translator.text.IrPrinter;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class IrAssemblerTest {
    private static HostCalls assembled(String document) {
        return new HostCalls(Classes.of(IrParser.parse(document)), "Sample", "run");
    }

    @Property(tries = 100, seed = "1")
    void printedIrRunsAsItsBytecodeDid(@ForAll long seed, @ForAll byte first, @ForAll byte second) {
        MethodInfo method = RandomBytecode.method(seed);
        HostCalls original = new HostCalls(name -> method.owner().bytes(), "Sample", "run");

        HostCalls fromText =
                assembled(IrPrinter.print(Samples.translator(Level.O1).lift(method)));

        assertThat(fromText.call(first, second)).isEqualTo(original.call(first, second));
    }

    @Test
    void aBuiltFunctionRuns() {
        ClassFile file = new ClassDeclaration("Sample")
                .method(Modifier.STATIC, "run", "(I)J")
                .build();
        FunctionBuilder builder = new FunctionBuilder(file.methods().get(0));
        Block loop = builder.newBlock(ValueType.INT, ValueType.LONG);
        Block done = builder.newBlock();
        builder.jump(loop, builder.parameter(0), Literal.ofLong(1));
        builder.switchTo(loop);
        Value product = builder.emit(Opcode.LMUL, builder.parameter(1), builder.emit(Opcode.I2L, builder.parameter(0)));
        Value next = builder.emit(Opcode.ISUB, builder.parameter(0), Literal.ofInt(1));
        builder.branch(Opcode.IF_IGT, next, Literal.ofInt(0), new Edge(loop, next, product), new Edge(done));
        builder.switchTo(done);
        builder.returnFrom(product);

        Classes classes = Classes.of(new Program(List.of(file), List.of(builder.function())));

        assertThat(new HostCalls(classes, "Sample", "run").call(20)).isEqualTo("2432902008176640000");
    }

    @Test
    void objectsOfDifferentClassesMeetAsTheirCommonSuperclass() {
        HostCalls run = assembled(Samples.document("(I)I", """
                entry(%x: int):
                    if_ieq %x, 0 then list else vector
                list:
                    %list = new java/util/ArrayList
                    invokespecial java/util/ArrayList.<init>()V, %list
                    goto join(%list)
                vector:
                    %vector = new java/util/Vector
                    invokespecial java/util/Vector.<init>()V, %vector
                    goto join(%vector)
                join(%either: ref):
                    %hash = invokevirtual java/util/AbstractList.hashCode()I, %either
                    return %hash
                """));

        assertThat(List.of(run.call(0), run.call(1))).containsOnly("1");
    }

    /** The outcomes are for a value that is less than 1, equal, greater, and NaN. */
    @ParameterizedTest
    @CsvSource({"if_deq, 0100", "if_dne, 1011", "if_dlt, 1000", "if_dnlt, 0111", "if_dle, 1100", "if_dnle, 0011"})
    void aFusedComparisonTreatsNanAsItsFormulaSays(String branch, String outcomes) {
        HostCalls run = assembled(Samples.document(
                "(D)I",
                "entry(%x: double):\n" + branch + " %x, 1.0 then yes else no\nyes:\nreturn 1\nno:\nreturn 0\n"));

        assertThat(String.join(
                        "", Stream.of(0.0, 1.0, 2.0, Double.NaN).map(run::call).toList()))
                .isEqualTo(outcomes);
    }

    @Test
    void aMethodTooLargeForAClassFileIsRefused() {
        Program program = IrParser.parse(
                Samples.document("(I)V", "entry(%x: int):\n" + "idiv %x, %x\n".repeat(20_000) + "return\n"));

        assertThatThrownBy(() -> Classes.of(program))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("Sample", "too large");
    }

    private static final String WRITTEN = Samples.document("(D[I)I", """
            entry(%x: double, %array: ref):
                %one = move int 1
                null_check %array
                if_dlt %x, 1.0 then small else large
            small:
                return %one
            large:
                %element = iaload %array, %one
                return %element
            """);

    @ParameterizedTest
    @ValueSource(strings = {"O0", "O1"})
    void theRegisterMachineRunsWhatWasWritten(Level level) {
        MethodInfo method = Classes.of(IrParser.parse(WRITTEN)).method("Sample.run");

        RegisterCode code = Samples.translator(level).translate(method);

        assertThat(code.instructions().stream()
                        .map(instruction -> instruction.opcode().mnemonic()))
                .containsExactly("move", "null_check", "if_dnlt", "return", "iaload", "return");
        Origin load = code.instructions().get(4).origin();
        assertThat(method.requireCode().operation(load.offset())).isEqualTo(Opcodes.IALOAD);
        assertThat(load.line()).isEqualTo(11);
    }

    @Test
    void aClassThatAToolHasChangedIsLiftedFromItsBytecode() {
        ClassWriter changed = new ClassWriter(0);
        new ClassReader(Classes.of(IrParser.parse(WRITTEN)).read("Sample")).accept(changed, ClassReader.SKIP_DEBUG);

        assertThat(ClassFile.parse(changed.toByteArray()).methods().get(0).writtenIr())
                .isNull();
    }
}
