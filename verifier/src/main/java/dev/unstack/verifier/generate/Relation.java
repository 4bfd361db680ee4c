package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Formula.Constant;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A comparison of two formulas, in the type of the left one.
 *
 * @param signTest one of the opcodes from {@code ifeq} to {@code ifle}
 * @param nanIsLess how an unordered pair of floats counts
 */
record Relation(Formula left, int signTest, Formula right, boolean nanIsLess) {
    /** The test that says the same of swapped operands, for each from {@code ifeq} on. */
    private static final int[] MIRRORED = {
        Opcodes.IFEQ, Opcodes.IFNE, Opcodes.IFGT, Opcodes.IFLE, Opcodes.IFLT, Opcodes.IFGE
    };

    static Relation any(Formula left, Formula right, Choices choices) {
        return new Relation(left, choices.between(Opcodes.IFEQ, Opcodes.IFLE), right, choices.percent(50));
    }

    Relation mirrored() {
        Formula first = right instanceof Constant constant ? new Constant(left.type(), constant.value()) : right;
        return new Relation(first, MIRRORED[signTest - Opcodes.IFEQ], left, !nanIsLess);
    }

    /** The opcodes come in pairs of opposites. */
    Relation negated() {
        return new Relation(left, ((signTest - Opcodes.IFEQ) ^ 1) + Opcodes.IFEQ, right, nanIsLess);
    }

    void jump(Body body, Label target) {
        left.push(body);
        if (left.type().equals(Type.INT_TYPE)
                && right instanceof Constant constant
                && constant.value().intValue() == 0) {
            body.code.jump(signTest, target);
        } else {
            right.pushAs(left.type(), body);
            body.code.jumpIf(left.type(), signTest, nanIsLess, target);
        }
    }

    void unless(Body body, Runnable arm) {
        Label end = new Label();
        jump(body, end);
        body.within(body.context(), arm);
        body.code.mark(end);
    }

    void branch(Body body, Runnable unless, Runnable when) {
        Label holds = new Label();
        Label end = new Label();
        jump(body, holds);
        body.within(body.context(), unless);
        body.jump(end);
        body.code.mark(holds);
        body.within(body.context(), when);
        body.code.mark(end);
    }

    /** Makes its outcome part of the program's result. */
    void show(Body body) {
        body.code.pushWhetherNot(target -> jump(body, target));
        body.observations.consume(Type.INT_TYPE);
    }
}
