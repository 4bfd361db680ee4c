package dev.unstack.translator.syntax;

import java.util.List;

/** A control-flow graph in Graphviz's DOT language. Whatever the program names stays text. */
public final class DotGraph {
    private final StringBuilder text = new StringBuilder();

    /** Starts a graph. */
    public DotGraph(String title) {
        text.append("digraph ").append(quote(title)).append(" {\n");
        text.append("  label=").append(quote(title)).append(";\n  labelloc=t;\n");
        text.append("  node [shape=box, fontname=monospace];\n");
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
