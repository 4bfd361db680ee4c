package dev.unstack.translator.text;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A control-flow graph in Graphviz's DOT language. Whatever the program names stays text. */
public final class Dot {
    private final StringBuilder text = new StringBuilder();

    /** Starts a graph. */
    public Dot(String title) {
        text.append("digraph ").append(quote(title)).append(" {\n");
        text.append("  label=").append(quote(title)).append(";\n  labelloc=t;\n");
        text.append("  node [shape=box, fontname=monospace];\n");
    }

    /** {@return the graph of a function, with its handler edges dashed} */
    public static String of(Function function) {
        FunctionPrinter printer = new FunctionPrinter(function);
        Map<Block, List<String>> linesByBlock = new LinkedHashMap<>();
        for (IrPrinter.Line line : printer.lines()) {
            linesByBlock.computeIfAbsent(line.block(), unused -> new ArrayList<>()).add(line.text());
        }
        Dot dot = new Dot(function.method().toString());
        linesByBlock.forEach((block, lines) -> {
            dot.node(printer.label(block), lines);
            for (int i = 0; i < block.exitCount(); i++) {
                Edge edge = block.exit(i);
                dot.edge(printer.label(block), printer.label(edge.target()), caption(edge, i), edge.isHandler());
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

    /** Adds a box of left-aligned lines. */
    public void node(String name, List<String> lines) {
        text.append("  ").append(quote(name)).append(" [label=\"");
        for (String line : lines) {
            text.append(escape(line)).append("\\l");
        }
        text.append("\"];\n");
    }

    /** Adds an arrow. */
    public void edge(String from, String to, String caption, boolean isDashed) {
        text.append("  ").append(quote(from)).append(" -> ").append(quote(to));
        text.append(" [label=").append(quote(caption)).append(isDashed ? ", style=dashed];\n" : "];\n");
    }

    private static String quote(String words) {
        return '"' + escape(words) + '"';
    }

    /** Graphviz expands both backslash escapes and HTML entities in a label. */
    private static String escape(String words) {
        return words.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("&", "&amp;")
                .replaceAll("\\p{Cntrl}", " ");
    }

    @Override
    public String toString() {
        return text + "}\n";
    }
}
