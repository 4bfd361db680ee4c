package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;

/** The rules that one instruction can break by itself: its symbol, its operands' types and its number of edges. */
final class InstructionChecker {
    private InstructionChecker() {}

    static void check(Instruction instruction) {
        if (!symbolFits(instruction.opcode(), instruction.symbol())) {
            throw invalid(instruction, "it cannot name " + instruction.symbol());
        }
        ValueType[] expected = expectedTypes(instruction);
        if (expected.length != instruction.operandCount()) {
            throw invalid(
                    instruction, "expected " + expected.length + " operands but found " + instruction.operandCount());
        }
        for (int i = 0; i < expected.length; i++) {
            ValueType found = instruction.operand(i).type();
            if (found != expected[i] || found == ValueType.VOID) {
                throw invalid(
                        instruction,
                        "expected " + expected[i].keyword() + " as operand " + (i + 1) + " but found "
                                + found.keyword());
            }
        }
        int edges = instruction.block().successors().size();
        if (instruction.opcode().isTerminator() && edges != expectedEdges(instruction)) {
            throw invalid(instruction, "expected " + expectedEdges(instruction) + " edges but found " + edges);
        }
    }

    private static InvalidIrException invalid(Instruction instruction, String problem) {
        return new InvalidIrException(instruction.block(), instruction, problem);
    }

    private static boolean symbolFits(Opcode opcode, Symbol symbol) {
        return switch (opcode) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> symbol instanceof Symbol.OfField;
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> symbol instanceof Symbol.OfMethod;
            case INVOKEDYNAMIC -> symbol instanceof Symbol.OfCallSite;
            case LDC -> symbol instanceof Symbol.OfConstant;
            case CHECKCAST, INSTANCEOF -> symbol instanceof Symbol.OfClass;
            case NEW -> symbol instanceof Symbol.OfClass;
            case NEWARRAY -> symbol instanceof Symbol.OfClass && isArray(symbol, 1) && isPrimitiveArray(symbol);
            case ANEWARRAY -> symbol instanceof Symbol.OfClass && isArray(symbol, 1) && !isPrimitiveArray(symbol);
            case MULTIANEWARRAY -> symbol instanceof Symbol.OfMultiArray && isArray(symbol, symbol.dimensions());
            case INITIALISE ->
                symbol instanceof Symbol.OfClass
                        || symbol instanceof Symbol.OfField
                        || symbol instanceof Symbol.OfMethod;
            case IF_SELECTS, IF_NOT_SELECTS -> symbol instanceof Symbol.Selection;
            case SWITCH -> symbol instanceof Symbol.Cases;
            default -> symbol == Symbol.NONE;
        };
    }

    private static boolean isArray(Symbol symbol, int dimensions) {
        return dimensions > 0 && symbol.className().startsWith("[".repeat(dimensions));
    }

    private static boolean isPrimitiveArray(Symbol symbol) {
        return symbol.className().length() == 2;
    }

    private static ValueType[] expectedTypes(Instruction instruction) {
        if (instruction.opcode() == Opcode.MOVE) {
            return new ValueType[] {instruction.type()};
        }
        if (instruction.opcode() == Opcode.RETURN) {
            ValueType returned =
                    Signature.of(instruction.block().function().method()).result();
            return returned == ValueType.VOID ? new ValueType[0] : new ValueType[] {returned};
        }
        Signature signature = Signature.of(instruction.opcode(), instruction.symbol());
        ValueType[] types = new ValueType[signature.operandCount()];
        for (int i = 0; i < types.length; i++) {
            types[i] = signature.operand(i);
        }
        return types;
    }

    private static int expectedEdges(Instruction terminator) {
        if (terminator.symbol() instanceof Symbol.Cases cases) {
            return cases.size() + 1;
        }
        if (terminator.opcode().isConditional()) {
            return 2;
        }
        return terminator.opcode() == Opcode.GOTO ? 1 : 0;
    }
}
