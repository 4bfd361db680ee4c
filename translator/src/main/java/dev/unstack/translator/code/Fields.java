package dev.unstack.translator.code;

import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;

/**
 * Writes the fields that follow an opcode, targets aside: the type of a move, the result, a leading operand, the
 * symbol, and the other operands. The most predictable come first, where a {@link ShortForms short form} can hold them.
 */
final class Fields {
    private Fields() {}

    /** Whether a result is written. Calls always say, since they may have none. */
    static boolean hasResult(Opcode opcode) {
        Signature fixed = opcode.fixedSignature();
        return fixed != null
                ? fixed.result() != ValueType.VOID
                : opcode != Opcode.RETURN && opcode != Opcode.PUTFIELD && opcode != Opcode.PUTSTATIC;
    }

    /** Whether the first operand comes before the symbol, which it can if it exists whatever the symbol is. */
    static boolean hasLeadingOperand(Opcode opcode) {
        return switch (opcode) {
            case GETFIELD, PUTFIELD, PUTSTATIC, CHECKCAST, INSTANCEOF -> true;
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> true;
            default -> false;
        };
    }

    static void write(RegisterInstruction instruction, Nibbles out, ConstantTable table) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.MOVE) {
            out.add(instruction.operand(0).type().ordinal());
        }
        if (hasResult(opcode)) {
            OperandCodes.write(instruction.result(), out, table);
        }
        int written = 0;
        if (hasLeadingOperand(opcode)) {
            OperandCodes.write(instruction.operand(written++), out, table);
        }
        if (opcode.takesSymbol()) {
            writeSymbol(instruction, out, table);
        }
        while (written < instruction.operandCount()) {
            OperandCodes.write(instruction.operand(written++), out, table);
        }
    }

    private static void writeSymbol(RegisterInstruction instruction, Nibbles out, ConstantTable table) {
        Symbol symbol = instruction.symbol();
        if (symbol instanceof Symbol.Cases cases) {
            writeCases(cases, out);
        } else if (instruction.opcode() == Opcode.NEWARRAY) {
            out.add(Bytecodes.primitiveArrayOperand(symbol));
        } else {
            out.addNumber(table.indexOf(instruction));
        }
        if (instruction.opcode() == Opcode.MULTIANEWARRAY) {
            out.addNumber(symbol.dimensions());
        }
    }

    /** The count and whether the keys are consecutive, the first key, and if they are not, each step to the next. */
    private static void writeCases(Symbol.Cases cases, Nibbles out) {
        int count = cases.size();
        boolean isDense = count > 0 && (long) cases.key(count - 1) - cases.key(0) == count - 1;
        out.addNumber(2 * count + (isDense ? 1 : 0));
        if (count > 0) {
            out.addSigned(cases.key(0));
        }
        for (int i = 1; i < count && !isDense; i++) {
            out.addNumber(cases.key(i) - cases.key(i - 1));
        }
    }

    static Symbol readSymbol(Opcode opcode, Nibbles.Reader in, ConstantTable table) {
        return switch (opcode) {
            case SWITCH -> readCases(in);
            case NEWARRAY -> Bytecodes.primitiveArray(in.next());
            case MULTIANEWARRAY ->
                new Symbol.OfMultiArray(table.symbol(opcode, in.number()).className(), in.number());
            default -> opcode.takesSymbol() ? table.symbol(opcode, in.number()) : Symbol.NONE;
        };
    }

    private static Symbol readCases(Nibbles.Reader in) {
        int header = in.number();
        int[] keys = new int[header / 2];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = i == 0 ? in.signed() : keys[i - 1] + (header % 2 == 1 ? 1 : in.number());
        }
        return new Symbol.Cases(keys);
    }
}
