package dev.unstack.translator.ssa;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.Classes;
import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.testing.HostCalls;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrParser;
import dev.unstack.translator.text.IrPrinter;
import dev.unstack.translator.text.IrSyntaxException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SsaConstructionTest {
    private static final String SUM = """
            var %n: int
            var %sum: int
            entry(%n: int):
                %sum = move int 0
                goto test
            test:
                if_ile %n, 0 then done else body
            body:
                %sum = iadd %sum, %n
                %n = isub %n, 1
                goto test
            done:
                return %sum
            """;

    private static Function withVariables(String body) {
        return IrParser.parseWithVariables(Samples.document("(I)I", body)).function("run");
    }

    @Test
    void parametersStandWhereAssignmentsMeet() {
        assertThat(IrPrinter.method(Samples.function("(I)I", SUM), false)).isEqualTo("""
                method public static run(I)I {
                b0(%n.0: int):
                    %sum.1 = move int 0
                    goto b1(%n.0, %sum.1)
                b1(%n.2: int, %sum.3: int):
                    if_ile %n.2, 0 then b3 else b2
                b2:
                    %sum.4 = iadd %sum.3, %n.2
                    %n.5 = isub %n.2, 1
                    goto b1(%n.5, %sum.4)
                b3:
                    return %sum.3
                }
                """);
    }

    @Test
    void aHandlerSeesTheLatestAssignment() {
        HostCalls run = new HostCalls(Classes.of(IrParser.parse(Samples.document("(I)I", """
                var %stage: int
                entry(%x: int):
                    goto guarded
                guarded:
                    on any goto handler
                    %stage = move int 1
                    %stage = idiv 20, %x
                    %less = isub %x, 2
                    %stage = idiv 99, %less
                    return %stage
                handler:
                    catch
                    return %stage
                """))), "Sample", "run");

        assertThat(List.of(run.call(0), run.call(2), run.call(5))).containsExactly("1", "10", "33");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            %sum = move int 0  | ""                      | 12:5: %sum may be read here before it is assigned
            %sum = move int 0  | %sum = move long 0L     | 7:5: expected int for %sum but found long
            %sum = move int 0  | var %late: int          | 7:5: a 'var' line must come before
            var %sum: int      | var %n: long            | 5:5: expected a new variable but %n is already declared
            var %sum: int      | var %3: int             | 5:5: expected a name without a number
            var %sum: int      | ""                      | and not with 'var'
            """)
    void aMistakeGetsItsPlace(String line, String replacement, String message) {
        assertThatThrownBy(() -> Samples.function("(I)I", SUM.replace(line, replacement)))
                .isInstanceOf(IrSyntaxException.class)
                .hasMessageContaining(message);
    }

    @Property(tries = 150, seed = "1")
    void anyMethodGoesOutOfSsaFormAndBackThroughText(@ForAll long seed) {
        Translator translator = Samples.translator(Level.O1);
        Function function = translator.lift(RandomBytecode.method(seed));
        SsaDestruction.run(function);
        String text = IrPrinter.print(function);

        SsaExercise.run(SsaConstruction::run, function);

        assertActsLikeItsBytecode(translator.generate(function));
        assertThat(IrPrinter.print(IrParser.parseWithVariables(text).function("run")))
                .isEqualTo(text);
    }

    @Property(tries = 100, seed = "2")
    void thePassesTakeAFunctionWithVariables(@ForAll long seed) {
        Translator translator = Samples.translator(Level.O2);
        Function function = translator.lift(RandomBytecode.method(seed));
        SsaDestruction.run(function);

        translator.optimise(function);

        assertActsLikeItsBytecode(translator.generate(function));
    }

    @Test
    void aVariableThatIsLeftIsNamed() {
        assertThatThrownBy(() -> SsaExercise.run(function -> {}, withVariables(SUM)))
                .isInstanceOf(InvalidIrException.class)
                .hasMessageContainingAll("block b1", "expected SSA form but found the mutable variable %n");
    }

    @Test
    void aReadOfTheWrongDefinitionIsNamedThoughTheIrIsValid() {
        SsaConstructor stale = function -> {
            SsaConstruction.run(function);
            function.blocks().get(3).terminator().setOperand(0, function.entry().first());
        };

        assertThatThrownBy(() -> SsaExercise.run(stale, withVariables(SUM)))
                .hasMessageContainingAll(
                        "block b3", "read of %sum became %sum.1", "through b2", "the variable holds %sum.4");
    }
}
