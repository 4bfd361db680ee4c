package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.syntax.DotGraph;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;

/** Lists register code. Targets are instruction indices, and a call site is shown without its bootstrap. */
public final class RegisterText {
    private RegisterText() {}

    /** {@return the numbered instructions of a method and then its exception table, a line for each} */
    public static String of(RegisterCode code) {
        StringBuilder text = new StringBuilder();
        int width = Integer.toString(code.instructions().size() - 1).length();
        for (int index = 0; index < code.instructions().size(); index++) {
            String number = Integer.toString(index);
            text.append(" ".repeat(width - number.length())).append(number).append(": ");
            text.append(of(code, index)).append('\n');
        }
        for (RegisterHandler handler : code.handlers()) {
            text.append(of(code, handler)).append('\n');
        }
        return text.toString();
    }

    /** {@return one instruction, such as {@code r2 = iadd r0, 1} or {@code if_ilt r2, r1 -> 4}} */
    public static String of(RegisterCode code, int index) {
        RegisterInstruction instruction = code.instructions().get(index);
        StringJoiner parts = new StringJoiner(", ", " ", "").setEmptyValue("");
        String symbol = instruction.symbol() instanceof Symbol.OfCallSite site
                ? SymbolText.nameAndType(site.callSite().name(), site.callSite().descriptor())
                : SymbolText.of(instruction.opcode(), instruction.symbol());
        if (!symbol.isEmpty()) {
            parts.add(symbol);
        }
        for (Operand operand : instruction.operands()) {
            parts.add(operand instanceof Register register ? code.nameOf(register.number()) : operand.toString());
        }
        Register written = instruction.result();
        String result = written == null ? "" : code.nameOf(written.number()) + " = ";
        return result + instruction.opcode().mnemonic() + parts + targets(instruction);
    }

    /** {@return one entry of an exception table} */
    public static String of(RegisterCode code, RegisterHandler handler) {
        return "on " + caught(handler) + " in " + handler.start() + ".." + (handler.end() - 1) + " -> "
                + handler.target() + " with " + code.nameOf(handler.register());
    }

    /** {@return the control-flow graph of a method in Graphviz's DOT language, with its handler edges dashed} */
    public static String dot(RegisterCode code) {
        DotGraph dot = new DotGraph(code.method().toString());
        BitSet starts = blockStarts(code);
        for (int start = 0; start < code.instructions().size(); start = starts.nextSetBit(start + 1)) {
            int end = starts.nextSetBit(start + 1);
            List<String> lines = new ArrayList<>();
            for (int index = start; index < end; index++) {
                lines.add(index + ": " + of(code, index));
            }
            dot.node("i" + start, lines);
            addEdges(dot, code, start, end);
        }
        return dot.toString();
    }

    private static BitSet blockStarts(RegisterCode code) {
        BitSet starts = new BitSet();
        for (int index = 0; index < code.instructions().size(); index++) {
            RegisterInstruction instruction = code.instructions().get(index);
            if (instruction.opcode().isTerminator()) {
                starts.set(index + 1);
            }
            for (int target : instruction.targets) {
                starts.set(target);
            }
        }
        for (RegisterHandler handler : code.handlers()) {
            starts.set(handler.start());
            starts.set(handler.end());
            starts.set(handler.target());
        }
        return starts;
    }

    private static void addEdges(DotGraph dot, RegisterCode code, int start, int end) {
        RegisterInstruction last = code.instructions().get(end - 1);
        for (int target : last.targets) {
            dot.edge("i" + start, "i" + target, last.fallsThrough() ? "taken" : "", false);
        }
        if (last.fallsThrough()) {
            dot.edge("i" + start, "i" + end, "", false);
        }
        for (RegisterHandler handler : code.handlers()) {
            if (handler.start() <= start && start < handler.end()) {
                dot.edge("i" + start, "i" + handler.target(), caught(handler), true);
            }
        }
    }

    private static String caught(RegisterHandler handler) {
        return handler.catchType() == null ? "any" : Syntax.name(handler.catchType());
    }

    private static String targets(RegisterInstruction instruction) {
        StringJoiner targets = new StringJoiner(", ", " -> ", "").setEmptyValue("");
        for (int i = 0; i < instruction.targetCount(); i++) {
            String key = "";
            if (instruction.symbol() instanceof Symbol.Cases cases) {
                key = i < cases.size() ? cases.key(i) + ": " : "default: ";
            }
            targets.add(key + instruction.target(i));
        }
        return targets.toString();
    }
}
