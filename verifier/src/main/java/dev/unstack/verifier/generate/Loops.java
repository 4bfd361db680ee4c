package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loops of at most four rounds. Their counters can be read by any code inside, but not assigned. */
final class Loops {
    private static final int MOST_ROUNDS = 4;
    private static final int MOST_REPEATS = 64;

    /** Where a loop's test stands: javac puts it first, other compilers jump to it, and do-while has it last. */
    private enum Shape {
        TEST_FIRST,
        JUMP_TO_TEST,
        TEST_LAST
    }

    private final Body body;

    Loops(Body body) {
        this.body = body;
    }

    boolean fit() {
        return body.context().repeats() * MOST_ROUNDS <= MOST_REPEATS;
    }

    void counted() {
        Type type = body.choices.percent(75) ? Type.INT_TYPE : body.choices.among(body.program.numericTypes());
        Shape shape = body.choices.among(Arrays.stream(Shape.values())
                .filter(each -> each != Shape.JUMP_TO_TEST || !body.isLikeJavac())
                .toList());
        Local bound = rounds(type);
        // A loop that steps before its first test could wrap round, and so pass its bound.
        Local counter = Types.isIntegral(type) && shape != Shape.TEST_LAST && body.choices.percent(30)
                ? startAnywhere(bound)
                : startAtZero(type);
        Label test = new Label();
        Label next = new Label();
        Label end = new Label();
        if (shape == Shape.JUMP_TO_TEST) {
            body.jump(test);
        }
        Label top = body.here();
        if (shape == Shape.TEST_FIRST) {
            compare(counter, bound, Opcodes.IFGE, end);
        }
        body.statements.block(
                body.context().repeated(MOST_ROUNDS).withExit(next).withExit(end));
        body.code.mark(next);
        step(counter);
        body.code.mark(test);
        if (shape == Shape.TEST_FIRST) {
            body.jump(top);
        } else {
            compare(counter, bound, Opcodes.IFLT, top);
        }
        body.code.mark(end);
    }

    private Local startAtZero(Type type) {
        body.code.iconst(0);
        body.code.cast(Type.INT_TYPE, type);
        return body.define(type, false);
    }

    /** Moves the bound as far as the start, which may make it overflow. */
    private Local startAnywhere(Local bound) {
        body.expressions.push(bound.type(), 0);
        Local counter = body.define(bound.type(), false);
        body.load(counter);
        body.load(bound);
        body.code.add(bound.type());
        body.store(bound);
        return counter;
    }

    void countdown() {
        Local fuel = rounds(Type.INT_TYPE);
        Label end = new Label();
        Label top = body.here();
        spendOrLeave(fuel, end);
        body.statements.block(body.context().repeated(MOST_ROUNDS).withExit(end));
        body.jump(top);
        body.code.mark(end);
    }

    /** The loop whose bounds checks an optimiser hopes to drop. Now and then it goes one element too far. */
    void over(Type arrayType) {
        body.expressions.push(arrayType, 1);
        Local array = body.define(arrayType, false);
        Local index = startAtZero(Type.INT_TYPE);
        Label end = new Label();
        Label top = body.here();
        body.load(index);
        body.load(array);
        body.code.arraylength();
        body.code.visitJumpInsn(body.takesRisk() ? Opcodes.IF_ICMPGT : Opcodes.IF_ICMPGE, end);
        body.within(body.context().repeated(MOST_ROUNDS).withExit(end), () -> {
            body.places.visitElement(array, index);
            body.statements.block();
        });
        step(index);
        body.jump(top);
        body.code.mark(end);
    }

    /** A new local that holds a number of rounds, which may be zero and may be known only at run time. */
    private Local rounds(Type type) {
        if (body.choices.percent(50)) {
            body.code.iconst(body.choices.between(1, MOST_ROUNDS));
        } else {
            body.expressions.push(Type.INT_TYPE, 0);
            body.code.iconst(MOST_ROUNDS - 1);
            body.code.and(Type.INT_TYPE);
        }
        body.code.cast(Type.INT_TYPE, type);
        return body.define(type, false);
    }

    private void step(Local counter) {
        if (counter.type().equals(Type.INT_TYPE)) {
            body.code.iinc(counter.slot(), 1);
            return;
        }
        body.load(counter);
        body.code.iconst(1);
        body.code.cast(Type.INT_TYPE, counter.type());
        body.code.add(counter.type());
        body.store(counter);
    }

    private void compare(Local counter, Local bound, int signTest, Label target) {
        body.load(counter);
        body.load(bound);
        switch (counter.type().getSort()) {
            case Type.INT -> {
                body.code.visitJumpInsn(signTest - Opcodes.IFEQ + Opcodes.IF_ICMPEQ, target);
                return;
            }
            case Type.LONG -> body.code.lcmp();
            default -> body.code.cmpg(counter.type());
        }
        body.code.visitJumpInsn(signTest, target);
    }

    /** Blocks that jump to one another at random and are entered at any of them: mostly an irreducible loop. */
    void tangle() {
        Local fuel = rounds(Type.INT_TYPE);
        Label end = new Label();
        Label[] blocks = new Label[body.choices.between(2, 3)];
        Arrays.setAll(blocks, index -> new Label());
        if (body.choices.percent(30)) {
            new Branches(body).dispatch(blocks, blocks[0]);
        } else {
            body.conditions.jumpSometimes(blocks[blocks.length - 1], 0);
        }
        for (Label block : blocks) {
            body.code.mark(block);
            body.statements.block(body.context().repeated(MOST_ROUNDS).withExit(end));
            spendOrLeave(fuel, end);
            if (body.choices.percent(50)) {
                body.conditions.jumpSometimes(blocks[body.choices.below(blocks.length)], 0);
            }
        }
        body.jump(blocks[0]);
        body.code.mark(end);
    }

    void spendOrLeave(Local fuel, Label exit) {
        body.code.iinc(fuel.slot(), -1);
        body.load(fuel);
        body.code.iflt(exit);
    }
}
