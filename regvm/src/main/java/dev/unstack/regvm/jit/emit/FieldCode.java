package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.lift.Bytecodes;
import org.objectweb.asm.Type;

/** Writes the four field instructions: plainly if the compiled class may, and otherwise by offset. */
final class FieldCode {
    private final Emitter out;

    FieldCode(Emitter out) {
        this.out = out;
    }

    Class<?> access(Tree tree) {
        Unit unit = out.unit;
        RuntimeField field = unit.resolver.field(tree.instruction);
        if (field == null || (field.isStatic() && !unit.mayAssumeInitialised(field.owner()))) {
            return out.lazily(tree);
        }
        boolean writes = tree.opcode() == Opcode.PUTFIELD || tree.opcode() == Opcode.PUTSTATIC;
        Class<?> value = writes ? unit.names.required(Type.getType(field.descriptor())) : Object.class;
        Class<?> holder = field.owner().type();
        if (value == null || !(field.isStatic() || unit.names.canName(holder))) {
            return out.lazily(tree);
        }
        boolean isPlain = unit.names.canName(holder)
                && unit.names.canUse(field)
                && !(writes && field.isFinal())
                && field.staticHolder() == holder;
        return isPlain ? plainly(tree, field, writes, value) : byOffset(tree, field, writes, value);
    }

    private Class<?> plainly(Tree tree, RuntimeField field, boolean writes, Class<?> value) {
        pushOperands(tree, field, writes, value);
        out.code.visitFieldInsn(
                Bytecodes.bytecodeOf(tree.opcode()), field.owner().name(), field.name(), field.descriptor());
        return writes ? Object.class : out.unit.names.declarable(Type.getType(field.descriptor()));
    }

    private Class<?> byOffset(Tree tree, RuntimeField field, boolean writes, Class<?> value) {
        if (field.isStatic()) {
            out.target.pushConstant(field.staticHolder(), Object.class);
        }
        pushOperands(tree, field, writes, value);
        out.code.lconst(field.offset());
        if (!writes) {
            Intrinsics.getter(field.kind(), field.isVolatile()).call(out.code);
            return out.restore(tree, Type.getType(field.descriptor()));
        }
        Intrinsics.setter(field.kind(), field.isVolatile()).call(out.code);
        if (field.isFinal() && !field.isStatic() && !writesFinalField(tree.index + 1)) {
            // JLS 17.5: no thread may see the object before its final fields.
            out.code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/VarHandle", "storeStoreFence", "()V", false);
        }
        return Object.class;
    }

    private boolean writesFinalField(int index) {
        RegisterInstruction next = out.unit.graph.instruction(index);
        RuntimeField field = next.opcode() == Opcode.PUTFIELD ? out.unit.resolver.field(next) : null;
        return field != null && field.isFinal();
    }

    private void pushOperands(Tree tree, RuntimeField field, boolean writes, Class<?> value) {
        if (!field.isStatic()) {
            out.operand(tree, 0, field.owner().type());
        }
        if (writes) {
            out.operand(tree, tree.instruction.operandCount() - 1, value);
        }
        out.markOrigin(tree);
    }
}
