package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Conditional jumps of every kind. */
final class Conditions {
    private final Body body;

    Conditions(Body body) {
        this.body = body;
    }

    void jumpSometimes(Label target, int depth) {
        if (body.isKernel() || body.choices.percent(20)) {
            Formulas.ofAnyVariable(body).relation().jump(body, target);
            return;
        }
        Type type = body.choices.among(body.program.numericTypes());
        body.choices.oneOf(
                option(8, () -> {
                    twoOperands(type, depth);
                    jumpOnOperands(type, target);
                }),
                option(3, () -> {
                    body.expressions.push(Type.INT_TYPE, depth);
                    onSign(target);
                }),
                option(depth > 0, 3, () -> onFlag(target, depth - 1)),
                option(body.program.referenceTypes().notEmpty(), 3, () -> onReferences(target, depth)));
    }

    /** Pushes -1, 0 or 1 from comparing two longs, floats or doubles. */
    void threeWay(Type type, int depth) {
        twoOperands(type, depth);
        body.code.compare(type, body.choices.percent(50));
    }

    private void jumpOnOperands(Type type, Label target) {
        body.code.jumpIf(type, body.choices.between(Opcodes.IFEQ, Opcodes.IFLE), body.choices.percent(50), target);
    }

    /** Random operands are seldom equal, which is where {@code <} and {@code <=} part. */
    private void twoOperands(Type type, int depth) {
        Runnable first = body.choices.repeatable(() -> body.expressions.push(type, depth));
        first.run();
        if (body.choices.percent(12)) {
            first.run();
        } else {
            body.expressions.push(type, 0);
        }
    }

    /** A test of the outcome of another, as an inlined predicate leaves it. */
    private void onFlag(Label target, int depth) {
        body.expressions.either(
                depth, () -> body.code.iconst(body.choices.below(2)), () -> body.expressions.push(Type.INT_TYPE, 0));
        onSign(target);
    }

    private void onSign(Label target) {
        body.code.visitJumpInsn(body.choices.between(Opcodes.IFEQ, Opcodes.IFLE), target);
    }

    private void onReferences(Label target, int depth) {
        Type type = body.references.anyType();
        if (body.choices.percent(50)) {
            body.expressions.push(type, depth);
            body.code.visitJumpInsn(body.choices.among(Opcodes.IFNULL, Opcodes.IFNONNULL), target);
        } else {
            twoOperands(type, depth);
            body.code.visitJumpInsn(body.choices.among(Opcodes.IF_ACMPEQ, Opcodes.IF_ACMPNE), target);
        }
    }
}
