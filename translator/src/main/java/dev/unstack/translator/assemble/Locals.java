package dev.unstack.translator.assemble;

import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.ValueType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Keeps registers in JVM local slots: each has one place for narrow values and another for longs and doubles. */
final class Locals {
    private record Place(int register, int slots) {}

    private final MethodVisitor out;
    private final Map<Place, Integer> slots = new HashMap<>();
    private int nextSlot;

    Locals(RegisterCode code, MethodVisitor out) {
        this.out = out;
        Signature signature = Signature.of(code.method());
        for (int i = 0; i < signature.operandCount(); i++) {
            slotOf(new Register(nextSlot, signature.operand(i), null));
        }
    }

    private int slotOf(Register register) {
        return slots.computeIfAbsent(
                new Place(register.number(), register.type().slots()), place -> {
                    nextSlot += place.slots();
                    return nextSlot - place.slots();
                });
    }

    static Type asmType(ValueType type) {
        return switch (type) {
            case INT -> Type.INT_TYPE;
            case LONG -> Type.LONG_TYPE;
            case FLOAT -> Type.FLOAT_TYPE;
            case DOUBLE -> Type.DOUBLE_TYPE;
            case REFERENCE -> Type.getType(Object.class);
            case VOID -> Type.VOID_TYPE;
        };
    }

    void push(Operand operand) {
        if (operand instanceof Register register) {
            out.visitVarInsn(asmType(register.type()).getOpcode(Opcodes.ILOAD), slotOf(register));
        } else if (operand instanceof Operand.Immediate immediate) {
            push(immediate.literal());
        }
    }

    private void push(Literal literal) {
        if (literal.isNull()) {
            out.visitInsn(Opcodes.ACONST_NULL);
        } else if (literal.type() == ValueType.INT && literal.asInt() >= -1 && literal.asInt() <= 5) {
            out.visitInsn(Opcodes.ICONST_0 + literal.asInt());
        } else {
            out.visitLdcInsn(literal.boxed());
        }
    }

    void store(Register register) {
        out.visitVarInsn(asmType(register.type()).getOpcode(Opcodes.ISTORE), slotOf(register));
    }

    /** Writes the table of source names, given the label of each instruction and of their end. */
    void describe(RegisterCode code, List<Label> labels) {
        Map<Register, Label> open = new LinkedHashMap<>();
        for (int index = 0; index < labels.size(); index++) {
            List<Register> live = index < code.instructions().size() ? code.liveBefore(index) : List.of();
            for (Register register : List.copyOf(open.keySet())) {
                if (!live.contains(register)) {
                    String descriptor = asmType(register.type()).getDescriptor();
                    Label start = open.remove(register);
                    out.visitLocalVariable(
                            register.name(), descriptor, null, start, labels.get(index), slotOf(register));
                }
            }
            for (Register register : live) {
                if (register.name() != null && register.name().matches("[^.;\\[/]+")) {
                    open.putIfAbsent(register, labels.get(index));
                }
            }
        }
    }
}
