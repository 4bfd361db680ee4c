package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.translator.ir.Opcode;
import org.objectweb.asm.Opcodes;

/** Links and runs a field instruction. */
final class FieldStep extends Step {
    private final boolean isStatic;
    private final boolean isPut;

    FieldStep(Frame frame) {
        super(frame);
        Opcode opcode = instruction.opcode();
        this.isStatic = opcode == Opcode.GETSTATIC || opcode == Opcode.PUTSTATIC;
        this.isPut = opcode == Opcode.PUTSTATIC || opcode == Opcode.PUTFIELD;
    }

    Signal run() {
        RuntimeField field = op.field != null ? op.field : resolve();
        if (isStatic) {
            field.owner().initialise();
        }
        Object holder = isStatic ? field.staticHolder() : nonNull(0);
        int last = instruction.operandCount() - 1;
        Object stored = isPut && field.isReference() ? reference(last) : null;
        if (frame.stack.vm().options().distrustsCode()) {
            Faults.requireFit(frame, field, holder, stored);
        } else if (hasQuickForm(field)) {
            quicken(field);
        }
        if (!isPut) {
            return field.isReference() ? yieldReference(field.getReference(holder)) : yieldBits(field.getBits(holder));
        } else if (field.isReference()) {
            field.putReference(holder, stored);
        } else {
            field.putBits(holder, bits(last));
        }
        return goOn();
    }

    private RuntimeField resolve() {
        int opcode = isStatic
                ? (isPut ? Opcodes.PUTSTATIC : Opcodes.GETSTATIC)
                : isPut ? Opcodes.PUTFIELD : Opcodes.GETFIELD;
        RuntimeField field = pool().resolveField(
                        instruction.symbol().field(),
                        opcode,
                        instruction.origin().method());
        op.field = field;
        return field;
    }

    private boolean hasQuickForm(RuntimeField field) {
        return isStatic ? code.mayAssumeInitialised(field.owner()) : register(0) != Operands.NO_REGISTER;
    }

    private void quicken(RuntimeField field) {
        synchronized (code) {
            if (claim()) {
                op.b = isStatic ? Operands.NO_REGISTER : register(0);
                op.type = field.owner().type();
                code.quicken(op, isPut ? asPut(field) : asGet(field));
            }
        }
    }

    private int asGet(RuntimeField field) {
        op.c = field.offset();
        op.mask = field.kind() == 'C' ? Character.MAX_VALUE : -1;
        op.object = field.staticHolder();
        return field.isVolatile()
                ? Quick.GET_VOLATILE
                : switch (field.kind()) {
                    case 'L' -> isStatic ? Quick.GET_STATIC_REFERENCE : Quick.GET_REFERENCE;
                    case 'I', 'F' -> isStatic ? Quick.GET_STATIC_INT : Quick.GET_INT;
                    case 'J', 'D' -> isStatic ? Quick.GET_STATIC_LONG : Quick.GET_LONG;
                    case 'C', 'S' -> Quick.GET_SHORT;
                    default -> Quick.GET_BYTE;
                };
    }

    private int asPut(RuntimeField field) {
        op.a = field.offset();
        op.extra = field.kind() == 'Z' ? 1 : -1;
        Operands.setLast(op, instruction.operand(instruction.operandCount() - 1));
        return field.isVolatile()
                ? Quick.PUT_VOLATILE
                : switch (field.kind()) {
                    case 'L' -> Quick.PUT_REFERENCE;
                    case 'I', 'F' -> Quick.PUT_INT;
                    case 'J', 'D' -> Quick.PUT_LONG;
                    case 'C', 'S' -> Quick.PUT_SHORT;
                    default -> Quick.PUT_BYTE;
                };
    }
}
