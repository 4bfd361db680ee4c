package dev.unstack.regvm.execute;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Emits bytecode that moves typed values into and out of the slots of a {@link Frame}, without boxing. */
public final class FrameCode {
    public static final String FRAME = Type.getInternalName(Frame.class);

    private FrameCode() {}

    /** Pushes a slot of the frame in a local, as its erased type. */
    public static void load(MethodVisitor code, int frameLocal, int slot, Type type) {
        pushArrayAndIndex(code, frameLocal, slot, type);
        if (Descriptors.isReference(type)) {
            code.visitInsn(AALOAD);
        } else {
            code.visitInsn(LALOAD);
            fromBits(code, type);
        }
    }

    /** Copies a local into a slot of the frame in another local. */
    public static void store(MethodVisitor code, int frameLocal, int slot, Type type, int valueLocal) {
        pushArrayAndIndex(code, frameLocal, slot, type);
        code.visitVarInsn(type.getOpcode(ILOAD), valueLocal);
        if (Descriptors.isReference(type)) {
            code.visitInsn(AASTORE);
        } else {
            toBits(code, type);
            code.visitInsn(LASTORE);
        }
    }

    /** Puts null into a slot of the frame in a local. */
    static void clear(MethodVisitor code, int frameLocal, int slot) {
        pushArrayAndIndex(code, frameLocal, slot, Type.getType(Object.class));
        code.visitInsn(ACONST_NULL);
        code.visitInsn(AASTORE);
    }

    private static void pushArrayAndIndex(MethodVisitor code, int frameLocal, int slot, Type type) {
        code.visitVarInsn(ALOAD, frameLocal);
        if (Descriptors.isReference(type)) {
            code.visitFieldInsn(GETFIELD, FRAME, "references", "[Ljava/lang/Object;");
        } else {
            code.visitFieldInsn(GETFIELD, FRAME, "primitives", "[J");
        }
        code.visitIntInsn(SIPUSH, slot);
    }

    /** Turns the {@code long} on the stack into the primitive whose bits it holds. */
    public static void fromBits(MethodVisitor code, Type type) {
        if (type.getSize() == 1) {
            code.visitInsn(L2I);
        }
        if (type.getSort() == Type.FLOAT) {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
        } else if (type.getSort() == Type.DOUBLE) {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
        }
    }

    private static void toBits(MethodVisitor code, Type type) {
        if (type.getSort() == Type.FLOAT) {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I", false);
        } else if (type.getSort() == Type.DOUBLE) {
            code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
        }
        if (type.getSize() == 1) {
            code.visitInsn(I2L);
        }
    }
}
