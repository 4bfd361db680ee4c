package dev.unstack.translator.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.ClassDeclaration;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.FunctionBuilder;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class IrTextTest {
    private static final String EVERY_CONSTRUCT = Samples.everyConstruct();

    /** The same text is not enough, since the printer might leave something out. */
    private static Function assertReadsBack(Function function) {
        String text = IrPrinter.print(function);

        Function read = IrParser.parse(text).functions().get(0);

        assertThat(IrPrinter.print(read)).isEqualTo(text);
        assertThat(operations(read)).isEqualTo(operations(function));
        return read;
    }

    private record Operation(Opcode opcode, Symbol symbol, ValueType type, int offset, int line, int depth) {}

    private static List<Operation> operations(Function function) {
        List<Operation> operations = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction at : block.instructions()) {
                operations.add(new Operation(
                        at.opcode(),
                        at.symbol(),
                        at.type(),
                        at.origin().offset(),
                        at.origin().line(),
                        at.origin().depth()));
            }
        }
        return operations;
    }

    private static FunctionBuilder builder(String className, String methodName) {
        return new FunctionBuilder(new ClassDeclaration(className)
                .method(Modifier.STATIC, methodName, "()V")
                .build()
                .methods()
                .get(0));
    }

    @ParameterizedTest
    @EnumSource(names = {"O1", "O2"})
    void realCodeReadsBack(Level level) {
        Translator translator = Samples.translator(level);
        for (ClassFile file : Samples.jdkClasses()) {
            for (MethodInfo method : file.methods()) {
                if (method.code() != null) {
                    Function function = translator.lift(method);
                    translator.optimise(function);
                    assertReadsBack(function);
                }
            }
        }
    }

    @Test
    void everyConstructReadsBack() {
        IrParser.parse(EVERY_CONSTRUCT).functions().forEach(IrTextTest::assertReadsBack);
        String printed = IrPrinter.print(IrParser.parse(EVERY_CONSTRUCT));

        assertThat(IrPrinter.print(IrParser.parse(printed))).isEqualTo(printed);
        assertThat(printed.lines())
                .containsAll(EVERY_CONSTRUCT
                        .lines()
                        .filter(line -> line.matches("(class|field|method) .*"))
                        .toList());
    }

    @Property(tries = 200, seed = "1")
    void anyControlFlowReadsBack(@ForAll long seed) {
        assertReadsBack(Samples.translator(Level.O1).lift(RandomBytecode.method(seed)));
    }

    @Property(seed = "1")
    void everyBitOfALiteralReadsBack(@ForAll("literals") Literal literal) {
        FunctionBuilder builder = builder("Sample", "run");
        builder.emit(Opcode.MOVE, literal);
        builder.returnFrom();

        assertThat(assertReadsBack(builder.function()).entry().first().operand(0))
                .isEqualTo(literal);
    }

    @Provide
    Arbitrary<Literal> literals() {
        return Arbitraries.of(ValueType.class).flatMap(Samples::literals);
    }

    @Property(tries = 500, seed = "1")
    void anyNameReadsBack(@ForAll("names") String name) {
        FunctionBuilder builder = builder(name, name);
        builder.emit(Opcode.GETSTATIC, new Symbol.OfField(new FieldRef(name, name, "L" + name + ";")))
                .setName(name);
        builder.emit(Opcode.NEW, new Symbol.OfClass(name));
        builder.returnFrom();

        Function read = assertReadsBack(builder.function());

        assertThat(List.of(
                        read.method().owner().name(),
                        read.method().name(),
                        read.entry().first().name()))
                .containsOnly(name);
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "any", "static", "interface", "extends", "class", "is", "in", "on", "null", "then", "1", "-"),
                Arbitraries.strings()
                        .ascii()
                        .withChars('é', '\u2028')
                        .excludeChars('.', ';', '[', '/', '<', '>')
                        .ofMinLength(1)
                        .ofMaxLength(5));
    }

    @Test
    void lineEndingsByteOrderMarkTabsAndBlankLinesMakeNoDifference() {
        String clean = IrPrinter.print(IrParser.parse(EVERY_CONSTRUCT));
        String untidy = "\uFEFF\r\n"
                + clean.replace("    ", "\t").replace(", ", "\t,\t").replace("\n", " \t# note\r\n\t\r\n");

        assertThat(IrPrinter.print(IrParser.parse(untidy))).isEqualTo(clean);
    }

    @Property(tries = 3000, seed = "1")
    void damagedTextIsReadOrRefusedWithAPlace(@ForAll long seed) {
        String text = damage(EVERY_CONSTRUCT, new Random(seed));
        try {
            IrParser.parse(text).functions().forEach(IrTextTest::assertReadsBack);
        } catch (IrSyntaxException e) {
            assertThat(e.line()).isBetween(1, (int) text.lines().count() + 1);
            assertThat(e.getMessage()).startsWith("IR:" + e.line() + ":" + e.column() + ": ");
        }
    }

    private static String damage(String text, Random random) {
        int at = random.nextInt(text.length());
        int end = Math.min(text.length(), at + random.nextInt(random.nextBoolean() ? 3 : 40));
        int from = random.nextInt(text.length() - 20);
        return switch (random.nextInt(4)) {
            case 0 -> text.substring(0, at);
            case 1 -> text.substring(0, at) + text.substring(end);
            case 2 -> text.substring(0, at) + (char) random.nextInt(160) + text.substring(end);
            default -> text.substring(0, at) + text.substring(from, from + random.nextInt(20)) + text.substring(end);
        };
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            %y = iad %x, 1       | 5:6  | expected an opcode but found 'iad'
            %y = iadd %x 1       | 5:14 | expected the end of the line but found '1'
            %y = iadd %z, 1      | 5:11 | expected a variable but %z is not defined
            %x = ineg 1          | 5:1  | expected a new variable but %x is already defined, and not with 'var'
            %y = iadd %x, 1L     | 5:1  | expected int as operand 2 but found long
            ineg 3000000000      | 5:6  | expected an int (a long ends in L) but found '3000000000'
            new java.lang.Object | 5:9  | expected the end of the line but found '.lang.Object'
            next:                | 5:1  | expected a jump, branch, return or throw to end the block but found 'next:'
            """)
    void anErrorGivesTheLineTheColumnAndWhatWasExpected(String line, String place, String problem) {
        assertThatThrownBy(() -> Samples.function("(I)V", "entry(%x: int):\n" + line + "\nreturn\n"))
                .isInstanceOf(IrSyntaxException.class)
                .hasMessage("IR:" + place + ": " + problem);
    }

    @Test
    void aLaterFormatIsRefused() {
        assertThatThrownBy(() -> IrParser.parse("unstack-ir 2\nclass A\n"))
                .hasMessageContainingAll("1:12", "format version 1");
    }

    @Test
    void aFileIsNamedInItsErrors(@TempDir Path folder) throws IOException {
        Path malformed = Files.writeString(folder.resolve("my text.ir"), "class A");
        Path binary = Files.write(folder.resolve("latin.ir"), new byte[] {'#', (byte) 0xE9, '\n'});

        assertThatThrownBy(() -> IrParser.parse(malformed))
                .hasMessageStartingWith(malformed + ":1:1: expected 'unstack-ir 1'");
        assertThatThrownBy(() -> IrParser.parse(binary))
                .isInstanceOf(BadInputException.class)
                .hasMessage(binary + ": not UTF-8 text");
    }

    @Test
    void aStringStaysTextInAGraph() {
        Function function = Samples.function("()Ljava/lang/Object;", "entry:\n return \"\\\"]; a -> b &lt;\"\n");
        String escaped = "return \\\"\\\\\\\"]; a -> b &amp;lt;\\\"\\l\"];";

        assertThat(Dot.of(function)).contains(escaped);
    }
}
