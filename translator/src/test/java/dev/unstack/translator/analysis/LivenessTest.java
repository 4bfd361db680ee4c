package dev.unstack.translator.analysis;

import static dev.unstack.translator.analysis.RandomGraphs.exits;
import static dev.unstack.translator.analysis.RandomGraphs.function;
import static dev.unstack.translator.analysis.RandomGraphs.reachable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrPrinter;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Holds liveness to its definition, on random graphs. */
class LivenessTest {
    @Property(tries = 100, seed = "1")
    void aResultIsLiveWhereAPathLeadsToAUse(@ForAll long seed) {
        Function function = function(seed);
        Liveness liveness = Liveness.of(function);
        for (Block home : function.blocks()) {
            for (Instruction result : home.instructions()) {
                for (Block block : function.blocks()) {
                    boolean isNeeded = block != home
                            && reachable(block, edge -> edge.target() != home).stream()
                                    .anyMatch(user -> uses(user, result));

                    assertThat(liveness.liveIn(block).get(result.id())).isEqualTo(isNeeded);
                }
            }
        }
    }

    private static boolean uses(Block block, Variable variable) {
        for (Instruction instruction : block.instructions()) {
            if (Arrays.asList(instruction.operands()).contains(variable)) {
                return true;
            }
        }
        return exits(block).stream()
                .anyMatch(edge -> Arrays.asList(edge.arguments()).contains(variable));
    }

    @Test
    void thePrinterShowsTheFacts() {
        Function function =
                Samples.function("(II)I", "entry(%a: int, %b: int):\n%c = ineg %a\n%d = iadd %c, %b\nreturn %d\n");

        assertThat(IrPrinter.method(function, Liveness.of(function).facts()).replaceAll(" +", " "))
                .contains("""
                b0(%a.0: int, %b.1: int): # [%a.0, %b.1]
                 %c.2 = ineg %a.0 # [%b.1, %c.2]
                 %d.3 = iadd %c.2, %b.1 # [%d.3]
                 return %d.3 # []
                """);
    }
}
