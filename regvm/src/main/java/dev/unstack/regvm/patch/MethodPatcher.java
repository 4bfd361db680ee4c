package dev.unstack.regvm.patch;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Adds the call of one hook to a method. The values of the {@link Invocation} travel in an array that stays on the
 * operand stack, so the method's locals and frames remain as they were.
 */
final class MethodPatcher extends MethodVisitor {
    private static final int EXTRA_STACK = 6;

    /** By {@link Type#getSort}. */
    private static final List<String> BOXES =
            List.of("Void", "Boolean", "Character", "Byte", "Short", "Integer", "Float", "Long", "Double");

    private final ClassPatcher.Site site;
    private final Patch.Place place;
    private final int receiverSlots;
    private final boolean isConstructor;
    private final Type[] parameters;
    private final Type result;

    MethodPatcher(MethodVisitor next, int access, String name, String descriptor, ClassPatcher.Site site) {
        super(ASM9, next);
        this.site = site;
        place = site.patch.place();
        site.found |= !place.isACall();
        receiverSlots = (access & ACC_STATIC) == 0 ? 1 : 0;
        isConstructor = name.equals("<init>");
        parameters = Type.getArgumentTypes(descriptor);
        result = Type.getReturnType(descriptor);
    }

    @Override
    public void visitCode() {
        mv.visitCode();
        if (place != Patch.Place.ENTRY) {
            return;
        }
        packArguments(!isConstructor);
        if (isConstructor) {
            callHook();
        } else {
            mv.visitInsn(DUP);
            Switchboard.emitCall(mv, site.hook);
            var body = new Label();
            mv.visitJumpInsn(IFEQ, body);
            unpack(Invocation.RESULT, result);
            mv.visitInsn(result.getOpcode(IRETURN));
            mv.visitLabel(body);
            mv.visitFrame(F_SAME1, 0, null, 1, new Object[] {"[Ljava/lang/Object;"});
        }
        int slot = receiverSlots;
        for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
            mv.visitInsn(DUP);
            unpack(Invocation.FIRST_ARGUMENT + i, parameters[i]);
            mv.visitVarInsn(parameters[i].getOpcode(ISTORE), slot);
        }
        mv.visitInsn(POP);
    }

    @Override
    public void visitInsn(int opcode) {
        if (place == Patch.Place.RETURN && opcode >= IRETURN && opcode <= RETURN) {
            box(result);
            packArguments(true);
            packFromBelow(Invocation.RESULT);
            callHook();
            unpack(Invocation.RESULT, result);
        }
        mv.visitInsn(opcode);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (!place.isACall() || !site.patch.matches(name, descriptor)) {
            mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            return;
        }
        site.found = true;
        Type[] arguments = Type.getArgumentTypes(descriptor);
        newValues(arguments.length);
        for (int i = arguments.length - 1; i >= 0; i--) {
            mv.visitInsn(arguments[i].getSize() == 1 ? DUP_X1 : DUP_X2);
            mv.visitInsn(POP);
            box(arguments[i]);
            mv.visitInsn(SWAP);
            packFromBelow(Invocation.FIRST_ARGUMENT + i);
        }
        if (place == Patch.Place.INSTEAD_OF_CALL) {
            if (opcode != INVOKESTATIC) {
                packFromBelow(Invocation.RECEIVER);
            }
            callHook();
            unpack(Invocation.RESULT, Type.getReturnType(descriptor));
            return;
        }
        callHook();
        for (int i = 0; i < arguments.length; i++) {
            mv.visitInsn(DUP);
            unpack(Invocation.FIRST_ARGUMENT + i, arguments[i]);
            mv.visitInsn(arguments[i].getSize() == 1 ? DUP_X1 : DUP2_X1);
            mv.visitInsn(arguments[i].getSize() == 1 ? POP : POP2);
        }
        mv.visitInsn(POP);
        mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    /** Leaves the array on the stack. */
    private void callHook() {
        mv.visitInsn(DUP);
        Switchboard.emitCall(mv, site.hook);
        mv.visitInsn(POP);
    }

    /** Moves the reference that lies under the array on the stack into it. */
    private void packFromBelow(int index) {
        mv.visitInsn(DUP_X1);
        mv.visitInsn(SWAP);
        mv.visitIntInsn(SIPUSH, index);
        mv.visitInsn(SWAP);
        mv.visitInsn(AASTORE);
    }

    private void newValues(int arguments) {
        mv.visitIntInsn(SIPUSH, Invocation.FIRST_ARGUMENT + arguments);
        mv.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        int parameterSlots = receiverSlots;
        for (Type parameter : parameters) {
            parameterSlots += parameter.getSize();
        }
        mv.visitMaxs(maxStack + EXTRA_STACK, Math.max(maxLocals, parameterSlots));
    }

    private void packArguments(boolean withReceiver) {
        newValues(parameters.length);
        if (withReceiver && receiverSlots > 0) {
            mv.visitInsn(DUP);
            mv.visitIntInsn(SIPUSH, Invocation.RECEIVER);
            mv.visitVarInsn(ALOAD, 0);
            mv.visitInsn(AASTORE);
        }
        int slot = receiverSlots;
        for (int i = 0; i < parameters.length; slot += parameters[i++].getSize()) {
            mv.visitInsn(DUP);
            mv.visitIntInsn(SIPUSH, Invocation.FIRST_ARGUMENT + i);
            mv.visitVarInsn(parameters[i].getOpcode(ILOAD), slot);
            box(parameters[i]);
            mv.visitInsn(AASTORE);
        }
    }

    /** Replaces the array on the stack with one of its values, or with nothing for void. */
    private void unpack(int index, Type type) {
        mv.visitIntInsn(SIPUSH, index);
        mv.visitInsn(AALOAD);
        if (type.getSort() == Type.VOID) {
            mv.visitInsn(POP);
        } else if (type.getSort() >= Type.ARRAY) {
            mv.visitTypeInsn(CHECKCAST, type.getInternalName());
        } else {
            mv.visitTypeInsn(CHECKCAST, boxOf(type));
            mv.visitMethodInsn(INVOKEVIRTUAL, boxOf(type), type.getClassName() + "Value", "()" + type, false);
        }
    }

    private void box(Type type) {
        if (type.getSort() == Type.VOID) {
            mv.visitInsn(ACONST_NULL);
        } else if (type.getSort() < Type.ARRAY) {
            mv.visitMethodInsn(INVOKESTATIC, boxOf(type), "valueOf", "(" + type + ")L" + boxOf(type) + ";", false);
        }
    }

    private static String boxOf(Type primitive) {
        return "java/lang/" + BOXES.get(primitive.getSort());
    }
}
