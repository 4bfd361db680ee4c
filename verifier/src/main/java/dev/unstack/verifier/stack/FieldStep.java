package dev.unstack.verifier.stack;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.translator.stackcode.StackInstruction.OnField;

/** Links and runs a field instruction. */
final class FieldStep extends Step {
    FieldStep(Frame frame) {
        super(frame);
    }

    Signal run() {
        if (op.field == null) {
            op.field = pool().resolveField(((OnField) instruction).field(), opcode, source().method());
        }
        RuntimeField field = op.field;
        boolean isPut = opcode == PUTSTATIC || opcode == PUTFIELD;
        int width = field.kind() == 'J' || field.kind() == 'D' ? 2 : 1;
        int popped = (isPut ? width : 0) + (field.isStatic() ? 0 : 1);
        if (field.isStatic()) {
            field.owner().initialise();
        }
        boolean isDistrusted =
                code instanceof ScheduledMethod && frame.stack.vm().options().distrustsCode();
        if (!isDistrusted && (!field.isStatic() || code.mayAssumeInitialised(field.owner()))) {
            quicken(field, isPut, width);
        }
        Object holder = field.isStatic() ? field.staticHolder() : nonNull(popped);
        if (isDistrusted) {
            Faults.requireFit(frame, field, holder, isPut && field.isReference() ? reference(1) : null);
        }
        if (!isPut) {
            return field.isReference()
                    ? replaceWithReference(popped, field.getReference(holder))
                    : replaceWithBits(popped, field.getBits(holder), width);
        } else if (field.isReference()) {
            field.putReference(holder, reference(1));
        } else {
            field.putBits(holder, bits(width));
        }
        return goOn(frame.stackPointer - popped);
    }

    private void quicken(RuntimeField field, boolean isPut, int width) {
        synchronized (code) {
            if (isGeneral()) {
                op.a = width;
                op.b = field.isStatic() ? 0 : 1;
                op.c = field.offset();
                op.mask = field.kind() == 'Z' ? 1 : field.kind() == 'C' ? Character.MAX_VALUE : -1;
                op.object = field.staticHolder();
                if (field.isVolatile()) {
                    code.quicken(op, isPut ? Quick.PUT_VOLATILE : Quick.GET_VOLATILE);
                } else {
                    code.quicken(op, isPut ? putOf(field) : getOf(field));
                }
            }
        }
    }

    private static int getOf(RuntimeField field) {
        return switch (field.kind()) {
            case 'Z', 'B' -> Quick.GET_BYTE;
            case 'C', 'S' -> Quick.GET_SHORT;
            case 'I', 'F' -> field.isStatic() ? Quick.GET_STATIC_INT : Quick.GET_INT;
            case 'J', 'D' -> field.isStatic() ? Quick.GET_STATIC_LONG : Quick.GET_LONG;
            default -> field.isStatic() ? Quick.GET_STATIC_REFERENCE : Quick.GET_REFERENCE;
        };
    }

    private static int putOf(RuntimeField field) {
        return switch (field.kind()) {
            case 'Z', 'B' -> Quick.PUT_BYTE;
            case 'C', 'S' -> Quick.PUT_SHORT;
            case 'I', 'F' -> Quick.PUT_INT;
            case 'J', 'D' -> Quick.PUT_LONG;
            default -> Quick.PUT_REFERENCE;
        };
    }
}
