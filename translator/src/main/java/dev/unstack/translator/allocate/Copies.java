package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;

/** The edits that allocators make to a function. */
final class Copies {
    private Copies() {}

    /** A move of a value, under the same source name, that is in no block yet. */
    static Instruction of(Value value, Function function, Origin origin) {
        Instruction copy = function.newInstruction(Opcode.MOVE, Symbol.NONE, origin, value);
        copy.setName(value instanceof Variable variable ? variable.name() : null);
        return copy;
    }

    /** Makes one instruction read another value in place of an old one. */
    static void replace(Instruction user, Value old, Value replacement) {
        for (int i = 0; i < user.operandCount(); i++) {
            if (user.operand(i).equals(old)) {
                user.setOperand(i, replacement);
            }
        }
    }

    /** Makes one edge pass another value in place of an old one. */
    static void replace(Edge edge, Value old, Value replacement) {
        for (int i = 0; i < edge.argumentCount(); i++) {
            if (edge.argument(i).equals(old)) {
                edge.setArgument(i, replacement);
            }
        }
    }

    /** Whether an instruction may name a spill slot among its operands. */
    static boolean readsSlots(Instruction instruction) {
        return instruction.opcode() == Opcode.MOVE || instruction.opcode().takesArgumentList();
    }
}
