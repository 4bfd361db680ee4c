package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.syntax.DotGraph;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The bytecode of one method, as text and as a graph. */
final class BytecodeListing {
    private BytecodeListing() {}

    static String title(MethodInfo method) {
        return SymbolText.member(method.owner().name(), method.name(), method.descriptor());
    }

    static String text(MethodInfo method, Target target) {
        Bytecode code = method.requireCode();
        StringBuilder text = new StringBuilder(title(method))
                .append("\nbytecode: ")
                .append(target.sizeOf(code))
                .append('\n');
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            text.append("  ").append(line(method, offset)).append('\n');
        }
        for (Bytecode.Handler handler : code.handlers()) {
            text.append("  ").append(line(handler)).append('\n');
        }
        return text.toString();
    }

    static String line(MethodInfo method, int offset) {
        return numbered(offset, method.requireCode().length(), BytecodeText.instruction(method, offset));
    }

    /** Aligns a number with all the others below a limit. */
    static String numbered(int number, int limit, String text) {
        int padding =
                Integer.toString(limit - 1).length() - Integer.toString(number).length();
        return " ".repeat(padding) + number + ": " + text;
    }

    static String line(Bytecode.Handler handler) {
        return "on " + caught(handler) + " in " + handler.start() + ".." + (handler.end() - 1) + " -> "
                + handler.target();
    }

    private static String caught(Bytecode.Handler handler) {
        return handler.catchType() == null ? "any" : Syntax.name(handler.catchType());
    }

    static String graph(MethodInfo method) {
        Bytecode code = method.requireCode();
        DotGraph dot = new DotGraph(method.toString());
        BitSet starts = blockStarts(code);
        for (int start = 0; start < code.length(); start = starts.nextSetBit(start + 1)) {
            List<String> lines = new ArrayList<>();
            int last = start;
            for (int offset = start; offset == start || !starts.get(offset); offset = code.next(offset)) {
                lines.add(line(method, offset));
                last = offset;
            }
            dot.node("at" + start, lines);
            addEdges(dot, code, start, last);
        }
        return dot.toString();
    }

    private static void addEdges(DotGraph dot, Bytecode code, int start, int last) {
        boolean fallsThrough = RawOpcodes.fallsThrough(code.operation(last)) && code.next(last) < code.length();
        for (int target : targets(code, last)) {
            dot.edge("at" + start, "at" + target, fallsThrough ? "taken" : "", false);
        }
        if (fallsThrough) {
            dot.edge("at" + start, "at" + code.next(last), "", false);
        }
        for (Bytecode.Handler handler : code.handlers()) {
            if (handler.covers(start)) {
                dot.edge("at" + start, "at" + handler.target(), caught(handler), true);
            }
        }
    }

    private static BitSet blockStarts(Bytecode code) {
        BitSet starts = new BitSet();
        starts.set(code.length());
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            List<Integer> targets = targets(code, offset);
            targets.forEach(starts::set);
            if (!targets.isEmpty() || !RawOpcodes.fallsThrough(code.operation(offset))) {
                starts.set(code.next(offset));
            }
        }
        for (Bytecode.Handler handler : code.handlers()) {
            starts.set(handler.start());
            starts.set(handler.end());
            starts.set(handler.target());
        }
        return starts;
    }

    private static List<Integer> targets(Bytecode code, int offset) {
        List<Integer> targets = new ArrayList<>();
        if (RawOpcodes.isBranch(code.operation(offset))) {
            targets.add(code.branchTarget(offset));
        } else if (RawOpcodes.isSwitch(code.operation(offset))) {
            for (int i = 0; i < code.caseCount(offset); i++) {
                targets.add(code.caseTarget(offset, i));
            }
            targets.add(code.defaultTarget(offset));
        }
        return targets;
    }
}
