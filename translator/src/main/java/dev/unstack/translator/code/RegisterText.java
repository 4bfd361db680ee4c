package dev.unstack.translator.code;

import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.text.SymbolText;
import java.util.Objects;
import java.util.StringJoiner;

/** Lists register code. Targets are instruction indices. */
public final class RegisterText {
    private RegisterText() {}

    /** {@return the numbered instructions of a method and then its exception table, a line for each} */
    public static String of(RegisterCode code) {
        StringBuilder text = new StringBuilder();
        int width = Integer.toString(code.instructions().size() - 1).length();
        for (int index = 0; index < code.instructions().size(); index++) {
            String number = Integer.toString(index);
            text.append(" ".repeat(width - number.length())).append(number).append(": ");
            text.append(of(code.instructions().get(index))).append('\n');
        }
        for (RegisterHandler handler : code.handlers()) {
            text.append(of(handler)).append('\n');
        }
        return text.toString();
    }

    /** {@return one instruction, such as {@code r2 = iadd r0, 1} or {@code if_ilt r2, r1 -> 4}} */
    public static String of(RegisterInstruction instruction) {
        StringJoiner parts = new StringJoiner(", ", " ", "").setEmptyValue("");
        String symbol = SymbolText.of(instruction.opcode(), instruction.symbol());
        if (!symbol.isEmpty()) {
            parts.add(symbol);
        }
        for (Operand operand : instruction.operands()) {
            parts.add(operand.toString());
        }
        String result = instruction.result() == null ? "" : instruction.result() + " = ";
        return result + instruction.opcode().mnemonic() + parts + targets(instruction);
    }

    /** {@return one entry of an exception table} */
    public static String of(RegisterHandler handler) {
        return "on " + Objects.requireNonNullElse(handler.catchType(), "any") + " in " + handler.start() + ".."
                + (handler.end() - 1) + " -> " + handler.target() + " with r" + handler.register();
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
