package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.syntax.DotGraph;
import dev.unstack.verifier.measure.trace.CodeListing;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One method, translated for any machine.
 *
 * @param frame what the slots of its frame are, in words
 * @param listing makes the text, which a summary has no use for
 */
record MachineCode(MethodInfo method, Size size, int frameSize, String frame, Supplier<CodeListing> listing) {
    String figures() {
        return size + ", " + frame;
    }

    /** The numbered instructions and then the exception table, a line for each. */
    String text() {
        CodeListing code = listing.get();
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < code.lines().size(); index++) {
            text.append(numbered(code, index)).append('\n');
        }
        code.handlers().forEach(handler -> text.append(handler.text()).append('\n'));
        return text.toString();
    }

    static String numbered(CodeListing code, int index) {
        return BytecodeListing.numbered(
                index, code.lines().size(), code.lines().get(index).text());
    }

    /** The control-flow graph in Graphviz's DOT language, with its handler edges dashed. */
    String graph() {
        CodeListing code = listing.get();
        DotGraph dot = new DotGraph(method.toString());
        BitSet starts = blockStarts(code);
        for (int start = 0; start < code.lines().size(); start = starts.nextSetBit(start + 1)) {
            int end = starts.nextSetBit(start + 1);
            dot.node(
                    "i" + start,
                    IntStream.range(start, end)
                            .mapToObj(index ->
                                    index + ": " + code.lines().get(index).text())
                            .toList());
            addEdges(dot, code, start, end);
        }
        return dot.toString();
    }

    private static BitSet blockStarts(CodeListing code) {
        BitSet starts = new BitSet();
        starts.set(code.lines().size());
        for (int index = 0; index < code.lines().size(); index++) {
            if (code.lines().get(index).endsBlock()) {
                starts.set(index + 1);
                code.lines().get(index).targets().forEach(starts::set);
            }
        }
        for (CodeListing.Handler handler : code.handlers()) {
            starts.set(handler.start());
            starts.set(handler.end());
            starts.set(handler.target());
        }
        return starts;
    }

    private static void addEdges(DotGraph dot, CodeListing code, int start, int end) {
        CodeListing.Line last = code.lines().get(end - 1);
        for (int target : last.targets()) {
            dot.edge("i" + start, "i" + target, last.fallsThrough() ? "taken" : "", false);
        }
        if (last.fallsThrough()) {
            dot.edge("i" + start, "i" + end, "", false);
        }
        for (CodeListing.Handler handler : code.handlers()) {
            if (handler.start() <= start && start < handler.end()) {
                dot.edge("i" + start, "i" + handler.target(), handler.caught(), true);
            }
        }
    }
}
