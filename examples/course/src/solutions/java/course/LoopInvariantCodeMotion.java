package course;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Moves pure instructions whose operands a loop does not change to a block before the loop, its preheader. */
public final class LoopInvariantCodeMotion implements Pass {
    @Override
    public String name() {
        return "course-licm";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        Map<Block, Block> preheaders = new HashMap<>();
        for (Loop loop : context.loops().innermostFirst()) {
            // A loop that an exception enters has no ordinary edge to put a block on.
            if (loop.header().predecessors().stream().noneMatch(Edge::isHandler)) {
                preheaders.put(loop.header(), addPreheader(function, loop));
            }
        }
        // The loops are found again, so that an inner preheader counts as part of the loop around it. What reaches
        // it can then move on outwards.
        for (Loop loop : context.loops().innermostFirst()) {
            Block preheader = preheaders.get(loop.header());
            if (preheader != null) {
                hoist(loop, preheader);
            }
        }
        function.pruneParameters();
        return !preheaders.isEmpty();
    }

    /** Leads every edge that enters the loop through a new block, which passes its parameters on to the header. */
    private static Block addPreheader(Function function, Loop loop) {
        Block header = loop.header();
        List<Edge> entries = header.predecessors().stream()
                .filter(edge -> !loop.contains(edge.source()))
                .toList();
        // Laid out just before the header, the new block needs no jump.
        Block preheader =
                function.newBlockAfter(function.blocks().get(function.blocks().indexOf(header) - 1));
        for (Parameter parameter : header.parameters()) {
            preheader.addParameter(parameter.type());
        }
        for (Edge entry : entries) {
            entry.redirect(preheader, entry.arguments());
        }
        preheader.jump(
                header.terminator().origin(),
                new Edge(header, preheader.parameters().toArray(new Value[0])));
        return preheader;
    }

    /** The blocks come in reverse postorder, so an instruction is seen after those that it uses have moved. */
    private static void hoist(Loop loop, Block preheader) {
        for (Block block : loop.ownBlocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.isPure() && isInvariant(instruction, loop)) {
                    preheader.append(instruction);
                }
            }
        }
    }

    private static boolean isInvariant(Instruction instruction, Loop loop) {
        return Arrays.stream(instruction.operands())
                .noneMatch(operand -> operand instanceof Variable variable && loop.contains(variable.block()));
    }
}
