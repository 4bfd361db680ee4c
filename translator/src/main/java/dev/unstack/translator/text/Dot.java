package dev.unstack.translator.text;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.syntax.DotGraph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Draws a function for Graphviz. */
public final class Dot {
    private Dot() {}

    /** {@return the control-flow graph of a function in the DOT language, with its handler edges dashed} */
    public static String of(Function function) {
        FunctionPrinter printer = new FunctionPrinter(function);
        Map<Block, List<String>> linesByBlock = new LinkedHashMap<>();
        for (IrPrinter.Line line : printer.lines()) {
            linesByBlock
                    .computeIfAbsent(line.block(), unused -> new ArrayList<>())
                    .add(line.text());
        }
        DotGraph dot = new DotGraph(function.method().toString());
        linesByBlock.forEach((block, lines) -> {
            dot.node(block.toString(), lines);
            for (int i = 0; i < block.exitCount(); i++) {
                Edge edge = block.exit(i);
                dot.edge(block.toString(), edge.target().toString(), caption(edge, i), edge.isHandler());
            }
        });
        return dot.toString();
    }

    private static String caption(Edge edge, int index) {
        if (edge.catches() != null) {
            return Objects.requireNonNullElse(edge.catches().className(), "any");
        }
        if (edge.source().terminator().symbol() instanceof Symbol.Cases cases) {
            return index < cases.size() ? Integer.toString(cases.key(index)) : "default";
        }
        return edge.source().successors().size() == 1 ? "" : index == 0 ? "then" : "else";
    }
}
