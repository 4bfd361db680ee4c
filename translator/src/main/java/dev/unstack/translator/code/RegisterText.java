package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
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

    /** {@return what an entry of an exception table catches} */
    public static String caught(RegisterHandler handler) {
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
