package dev.unstack.translator.text;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.MutableVariable;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Writes the blocks of one function. Broken IR prints too, with a question mark for whatever is in no block. */
final class FunctionPrinter {
    private static final String INDENT = "    ";

    private final Function function;

    FunctionPrinter(Function function) {
        this.function = function;
    }

    /** The lines that declare mutable variables. */
    String declarations() {
        StringBuilder text = new StringBuilder();
        for (MutableVariable variable : function.mutableVariables()) {
            text.append(INDENT + "var " + variable + ": " + variable.type().keyword() + "\n");
        }
        return text.toString();
    }

    List<IrPrinter.Line> lines() {
        List<IrPrinter.Line> lines = new ArrayList<>();
        for (Block block : function.blocks()) {
            lines.add(new IrPrinter.Line(header(block), block, null));
            for (Edge edge : block.handlers()) {
                Edge.Catch catches = Objects.requireNonNull(edge.catches());
                String caught = catches.className() == null ? "any" : Syntax.name(catches.className());
                lines.add(new IrPrinter.Line(INDENT + "on " + caught + " goto " + edge(edge), block, catches.origin()));
            }
            for (Instruction instruction : block.instructions()) {
                lines.add(new IrPrinter.Line(INDENT + instruction(instruction), block, instruction.origin()));
            }
        }
        return lines;
    }

    private String header(Block block) {
        StringJoiner parameters = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Parameter parameter : block.parameters()) {
            parameters.add(definition(parameter) + ": " + parameter.type().keyword());
        }
        return block.toString() + parameters + ":";
    }

    private String instruction(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        StringJoiner parts = new StringJoiner(", ", " ", "").setEmptyValue("");
        String symbol = SymbolText.of(opcode, instruction.symbol());
        if (!symbol.isEmpty()) {
            parts.add(symbol);
        }
        for (Value operand : instruction.operands()) {
            parts.add(operand.toString());
        }
        String result = instruction.hasResult() ? definition(instruction) + " = " : "";
        String type = opcode == Opcode.MOVE ? " " + instruction.type().keyword() : "";
        return result + opcode.mnemonic() + type + parts + (opcode.isTerminator() ? edges(instruction) : "");
    }

    private String edges(Instruction terminator) {
        StringBuilder text = new StringBuilder();
        List<Edge> edges = terminator.block().successors();
        for (int i = 0; i < edges.size(); i++) {
            if (terminator.symbol() instanceof Symbol.Cases cases) {
                text.append(i < cases.size() ? " case " + cases.key(i) : " default");
            } else if (terminator.opcode().isConditional()) {
                text.append(i == 0 ? " then" : " else");
            }
            text.append(' ').append(edge(edges.get(i)));
        }
        return text.toString();
    }

    private String edge(Edge edge) {
        StringJoiner arguments = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Value argument : edge.arguments()) {
            arguments.add(argument.toString());
        }
        return edge.target().toString() + arguments;
    }

    private static String definition(Variable variable) {
        return Objects.<Value>requireNonNullElse(variable.assigns(), variable).toString();
    }

    /** Innermost first, each inlined method followed by the call that it was inlined at. */
    static String origin(Origin innermost) {
        StringJoiner text = new StringJoiner(" ");
        for (Origin origin = innermost; origin != null; origin = origin.caller()) {
            String offset = origin.offset() == Origin.ENTRY ? "entry" : Integer.toString(origin.offset());
            text.add("@" + offset + (origin.line() < 0 ? "" : ":" + origin.line()));
            if (origin.caller() != null) {
                MethodInfo method = origin.method();
                text.add("in " + SymbolText.member(method.owner().name(), method.name(), method.descriptor()));
            }
        }
        return text.toString();
    }
}
