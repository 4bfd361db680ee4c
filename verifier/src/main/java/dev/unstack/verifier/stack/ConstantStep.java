package dev.unstack.verifier.stack;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.translator.stackcode.StackCode;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackInstruction;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import dev.unstack.translator.stackcode.StackOpcodes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Links and quickens the push of a constant. If it starts a computation or a branch whose operands are all constants,
 * it takes the place of the whole, as such an instruction becomes a move or a jump in the register interpreter.
 */
@SuppressWarnings("NullAway") // a constant may be null
final class ConstantStep extends Step {
    private final StackCode instructions;
    private final int base;
    private @Nullable Object reference;

    ConstantStep(Frame frame) {
        super(frame);
        instructions = code.stackCode();
        base = frame.stackPointer;
    }

    /** Leaves the frame where it is, for the loop to run the quick form. */
    Signal run() {
        try {
            int quick = push(instruction);
            synchronized (code) {
                if (isGeneral() && !fold()) {
                    becomePushOfTop(quick);
                }
            }
        } finally {
            frame.stackPointer = base;
            frame.at = op;
        }
        return Signal.NEXT;
    }

    /** Pushes the value of a constant, and returns the opcode that would do so again. */
    private int push(StackInstruction constant) {
        Type type = constant instanceof Push push ? Type.getType(push.constant().type()) : null;
        if (type == null || type.getSort() >= Type.ARRAY) {
            reference = type == null ? null : pool().dynamic().resolve(((Push) constant).constant());
            frame.references[frame.stackPointer++] = reference;
            return Quick.ACONST;
        }
        long bits = pool().dynamic().resolveBits(((Push) constant).constant());
        frame.primitives[frame.stackPointer] = bits;
        frame.stackPointer += type.getSize();
        return type.getSize() == 1 ? Quick.PUSH : Quick.PUSH2;
    }

    private void becomePushOfTop(int quick) {
        if (quick == Quick.ACONST) {
            op.object = reference;
        } else {
            op.constant = frame.primitives[base];
        }
        code.quicken(op, quick);
    }

    /** The loop works the outcome out once, on a twin. */
    private boolean fold() {
        int operands = isLiteral(op.index + 1) ? 2 : 1;
        int last = op.index + operands;
        if (!computes(instructions.opcode(last))
                || !isLiteral(op.index)
                || StackEffect.of(instructions.instruction(last)).popped().length() != operands
                || !code.mayAbsorb(op, operands)) {
            return false;
        }
        if (operands == 2) {
            push(instructions.instruction(op.index + 1));
        }
        var twin = new Operation(code, last);
        var taken = new Operation(code, last);
        twin.target = taken;
        twin.next = new Operation(code, last);
        twin.opcode = new Decoder(twin, instructions.instruction(last)).fillIn();
        frame.at = twin;
        if (StackEngine.runLoop(frame.stack) == Signal.FAILED) {
            // A division by zero, which has changed nothing, and must fail each time.
            frame.stack.subject = null;
            return false;
        }
        code.absorb(op, operands);
        if (frame.stackPointer == base) {
            op.target = frame.at == taken ? code.operation(last).target : op.next;
            code.quicken(op, Quick.JUMP);
        } else {
            becomePushOfTop(frame.stackPointer == base + 1 ? Quick.PUSH : Quick.PUSH2);
        }
        return true;
    }

    private boolean isLiteral(int index) {
        int kind = instructions.opcode(index);
        return kind == ACONST_NULL || (kind == LDC && !StackEffect.canThrow(instructions.instruction(index)));
    }

    private static boolean computes(int opcode) {
        return switch (opcode) {
            case IINC, FREM, DREM -> false;
            case IFNULL, IFNONNULL -> true;
            default -> (opcode >= IADD && opcode <= IF_ACMPNE) || StackOpcodes.isFusedComparison(opcode);
        };
    }
}
