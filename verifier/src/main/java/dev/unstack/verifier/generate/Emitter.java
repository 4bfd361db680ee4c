package dev.unstack.verifier.generate;

import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Writes the instructions of one method. In code like javac's it adds the casts that Java asks for. */
final class Emitter extends InstructionAdapter {
    private final boolean isLikeJavac;

    Emitter(MethodVisitor method, boolean isLikeJavac) {
        super(Opcodes.ASM9, method);
        this.isLikeJavac = isLikeJavac;
    }

    /** ASM finds a handler's frame from the ends of blocks, and is told of ours too late to end one at a store. */
    @Override
    public void store(int slot, Type type) {
        super.store(slot, type);
        mark(new Label());
    }

    /** HotSpot fuses iload and caload once they have run, and from then on throws as if from the iload. */
    @Override
    public void aload(Type component) {
        if (component.equals(Type.CHAR_TYPE)) {
            nop();
        }
        super.aload(component);
    }

    @Override
    public void nop() {
        if (!isLikeJavac) {
            super.nop();
        }
    }

    @Override
    public void astore(Type component) {
        narrowTo(component);
        super.astore(component);
    }

    /** Comes before an int goes into a narrow place. The JVM needs no cast there, and so otherwise gets none. */
    void narrowTo(Type stored) {
        if (isLikeJavac && Types.NARROW_NUMBERS.contains(stored)) {
            cast(Type.INT_TYPE, stored);
        }
    }

    @Override
    public void areturn(Type result) {
        narrowTo(result);
        super.areturn(result);
    }

    /** Comes after a boolean that is to be used as an int. */
    void booleanToInt() {
        if (isLikeJavac) {
            pushWhetherNot(otherwise -> ifeq(otherwise));
        }
    }

    /** Pushes 0 if a conditional jump is taken, and otherwise 1. */
    void pushWhetherNot(Consumer<Label> jump) {
        Label otherwise = new Label();
        Label end = new Label();
        jump.accept(otherwise);
        iconst(1);
        goTo(end);
        mark(otherwise);
        iconst(0);
        mark(end);
    }

    void pushNull(Type type) {
        aconst(null);
        if (isLikeJavac) {
            checkcast(type);
        }
    }

    void push(Type type, Number value) {
        switch (type.getSort()) {
            case Type.LONG -> lconst(value.longValue());
            case Type.FLOAT -> fconst(value.floatValue());
            case Type.DOUBLE -> dconst(value.doubleValue());
            default -> iconst(value.intValue());
        }
    }

    /** A jump of any opcode, even with a four-byte offset, which the superclass refuses. */
    void jump(int opcode, Label target) {
        mv.visitJumpInsn(opcode, target);
    }

    /**
     * Pops two numbers, and jumps if they compare as a test of the sign says.
     *
     * @param nanIsLess how an unordered pair of floats counts
     */
    void jumpIf(Type type, int signTest, boolean nanIsLess, Label target) {
        if (type.equals(Type.INT_TYPE)) {
            jump(signTest - Opcodes.IFEQ + Opcodes.IF_ICMPEQ, target);
        } else {
            compare(type, nanIsLess || (isLikeJavac && signTest <= Opcodes.IFNE));
            jump(signTest, target);
        }
    }

    /** Turns two longs, floats or doubles into -1, 0 or 1. */
    void compare(Type type, boolean nanIsLess) {
        if (type.equals(Type.LONG_TYPE)) {
            lcmp();
        } else if (nanIsLess) {
            cmpl(type);
        } else {
            cmpg(type);
        }
    }

    /** Pushes a new array with an element for each item. */
    <T> void pushArray(Type component, List<T> items, Consumer<T> pushElement) {
        iconst(items.size());
        newarray(component);
        for (int index = 0; index < items.size(); index++) {
            dup();
            iconst(index);
            pushElement.accept(items.get(index));
            astore(component);
        }
    }

    /** Turns a float or a double into its bits, with all NaNs alike, and returns the type that is then on the stack. */
    Type toBits(Type type) {
        if (type.equals(Type.FLOAT_TYPE)) {
            invokestatic("java/lang/Float", "floatToIntBits", "(F)I", false);
            return Type.INT_TYPE;
        }
        if (type.equals(Type.DOUBLE_TYPE)) {
            invokestatic("java/lang/Double", "doubleToLongBits", "(D)J", false);
            return Type.LONG_TYPE;
        }
        return type;
    }
}
