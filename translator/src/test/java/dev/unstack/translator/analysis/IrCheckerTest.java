package dev.unstack.translator.analysis;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.testing.Samples;
import org.junit.jupiter.api.Test;

/** Each test breaks one rule in a valid function, the way a faulty pass would. */
class IrCheckerTest {
    private final Function function = Samples.function("(I)I", """
            entry(%x: int):
                %double = iadd %x, %x
                if_ilt %double, 0 then guarded else join(%x)
            guarded:
                on any goto handler(%double)
                %quotient = idiv 1, %x
                goto join(%quotient)
            handler(%saved: int):
                catch
                goto join(%saved)
            join(%result: int):
                %negated = ineg %result
                return %negated
            """);
    private final Block entry = function.entry();
    private final Block guarded = function.blocks().get(1);
    private final Block handler = function.blocks().get(2);
    private final Block join = function.blocks().get(3);
    private final Origin origin = entry.first().origin();

    private void assertRefused(String... words) {
        assertThatThrownBy(() -> IrChecker.check(function))
                .isInstanceOf(InvalidIrException.class)
                .hasMessageContainingAll(words);
    }

    private Instruction instruction(Opcode opcode, Value... operands) {
        return function.newInstruction(opcode, Symbol.NONE, origin, operands);
    }

    @Test
    void aUseThatItsDefinitionDoesNotDominate() {
        join.first().setOperand(0, guarded.first());
        assertRefused("Sample.run(I)I", "block b3", "ineg", "operand 1 is not defined on every path");
    }

    @Test
    void aUseAboveItsDefinition() {
        instruction(Opcode.INEG, join.first()).moveBefore(join.first());
        assertRefused("not defined on every path");
    }

    @Test
    void aUseOfARemovedInstruction() {
        join.first().remove();
        assertRefused("return", "not defined on every path");
    }

    @Test
    void aUseOfARemovedParameter() {
        join.removeParameters(parameter -> true);
        assertRefused("ineg", "not defined on every path");
    }

    @Test
    void aValueOfAnotherFunction() {
        join.first()
                .setOperand(
                        0,
                        Samples.function("(I)V", "entry(%x: int):\nreturn\n")
                                .entry()
                                .parameters()
                                .get(0));
        assertRefused("not defined on every path");
    }

    @Test
    void aHandlerEdgeThatPassesWhatItsOwnBlockDefines() {
        guarded.handlers().get(0).setArgument(0, guarded.first());
        assertRefused("the handler edge to b2 passes argument 1");
    }

    @Test
    void aHandlerThatUsesWhatTheThrowingBlockDefines() {
        handler.append(instruction(Opcode.INEG, guarded.first()));
        assertRefused("block b2", "not defined on every path");
    }

    @Test
    void anOperandOfTheWrongType() {
        join.first().setOperand(0, Literal.ofLong(1));
        assertRefused("expected int as operand 1 but found long");
    }

    @Test
    void tooFewOperands() {
        join.append(instruction(Opcode.IADD, Literal.ofInt(1)));
        assertRefused("expected 2 operands but found 1");
    }

    @Test
    void aReturnOfTheWrongType() {
        join.terminator().setOperand(0, Literal.NULL);
        assertRefused("expected int as operand 1 but found ref");
    }

    @Test
    void aMissingSymbol() {
        join.append(instruction(Opcode.NEW));
        assertRefused("new", "cannot name");
    }

    @Test
    void aParameterWithoutArguments() {
        join.addParameter(ValueType.INT);
        assertRefused("should have 2 arguments but has 1");
    }

    @Test
    void anArgumentOfTheWrongType() {
        guarded.successors().get(0).setArgument(0, Literal.ofFloat(1));
        assertRefused("should pass int as argument 1 but passes float");
    }

    @Test
    void aBlockWithoutTerminator() {
        join.terminator().remove();
        assertRefused("block b3", "expected the block to end");
    }

    @Test
    void aBranchWithOneEdge() {
        entry.terminate(entry.terminator(), new Edge(guarded));
        assertRefused("expected 2 edges but found 1");
    }

    @Test
    void anUnreachableBlock() {
        guarded.removeHandlers();
        assertRefused("block b2", "no path from the entry");
    }

    @Test
    void anEdgeToTheEntry() {
        handler.jump(origin, new Edge(entry, Literal.ofInt(0)));
        assertRefused("the entry block may have no edge into it");
    }

    @Test
    void aJumpToACatch() {
        join.jump(origin, new Edge(handler, Literal.ofInt(0)));
        assertRefused("may not lead to a catch");
    }

    @Test
    void aHandlerWithoutCatch() {
        handler.first().remove();
        assertRefused("must lead to a block that starts with catch");
    }

    @Test
    void aCatchFurtherDown() {
        join.append(instruction(Opcode.CATCH));
        assertRefused("catch may only be the first instruction");
    }
}
