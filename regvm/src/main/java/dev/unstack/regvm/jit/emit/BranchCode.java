package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import java.util.Arrays;
import org.objectweb.asm.Label;

/** Writes jumps, two-way branches and switches. */
final class BranchCode {
    /** A table takes four bytes for each slot, and a search eight for each key. */
    private static final int MAX_SLOTS_PER_KEY = 4;

    private final Emitter out;
    private final Flow flow;

    BranchCode(Emitter out, Flow flow) {
        this.out = out;
        this.flow = flow;
    }

    /** Returns whether the next instruction can be reached from this one. */
    boolean branch(Tree tree) {
        switch (tree.opcode()) {
            case GOTO -> jump(GOTO, tree);
            case SWITCH -> select(tree, (Symbol.Cases) tree.instruction.symbol());
            case IF_SELECTS, IF_NOT_SELECTS -> {
                return guard(tree);
            }
            default -> compare(tree);
        }
        return tree.instruction.fallsThrough();
    }

    private void jump(int bytecode, Tree tree) {
        out.code.visitJumpInsn(bytecode, flow.to(tree.instruction.target(0)));
    }

    private boolean guard(Tree tree) {
        int target = tree.instruction.target(0);
        if (tree.opcode() == Opcode.IF_SELECTS) {
            if (new GuardCode(out).jumpIfSelects(tree, flow.label(target))) {
                flow.to(target);
            }
            return true;
        }
        var holds = new Label();
        boolean canHold = new GuardCode(out).jumpIfSelects(tree, holds);
        jump(GOTO, tree);
        out.code.mark(holds);
        return canHold;
    }

    private void compare(Tree tree) {
        Opcode opcode = tree.opcode();
        ValueType type = tree.instruction.operand(0).type();
        boolean isAgainstZero = tree.instruction.operand(1) instanceof Immediate last
                && last.literal().equals(Literal.zero(type));
        out.operand(tree, 0);
        if (type == ValueType.REFERENCE && isAgainstZero) {
            jump(opcode == Opcode.IF_AEQ ? IFNULL : IFNONNULL, tree);
        } else if (type == ValueType.INT && isAgainstZero) {
            jump(Bytecodes.bytecodeOf(opcode) - IF_ICMPEQ + IFEQ, tree);
        } else if (type == ValueType.INT || type == ValueType.REFERENCE) {
            out.operand(tree, 1);
            jump(Bytecodes.bytecodeOf(opcode), tree);
        } else {
            out.operand(tree, 1);
            out.code.visitInsn(Bytecodes.comparisonOf(type));
            jump(Bytecodes.testAfterComparison(opcode), tree);
        }
    }

    private void select(Tree tree, Symbol.Cases cases) {
        out.operand(tree, 0);
        int count = cases.size();
        int[] keys = new int[count];
        Label[] targets = new Label[count];
        for (int i = 0; i < count; i++) {
            keys[i] = cases.key(i);
            targets[i] = flow.to(tree.instruction.target(i));
        }
        Label otherwise = flow.to(tree.instruction.target(count));
        if (count == 0 || (long) keys[count - 1] - keys[0] >= (long) MAX_SLOTS_PER_KEY * count) {
            out.code.lookupswitch(otherwise, keys, targets);
            return;
        }
        Label[] table = new Label[keys[count - 1] - keys[0] + 1];
        Arrays.fill(table, otherwise);
        for (int i = 0; i < count; i++) {
            table[keys[i] - keys[0]] = targets[i];
        }
        out.code.tableswitch(keys[0], keys[count - 1], otherwise, table);
    }
}
