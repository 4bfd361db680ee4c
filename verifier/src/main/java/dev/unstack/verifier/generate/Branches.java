package dev.unstack.verifier.generate;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Control flow that only goes forward: conditionals, switches, early exits and subroutines. */
final class Branches {
    private final Body body;

    Branches(Body body) {
        this.body = body;
    }

    void sometimes(Runnable statement) {
        Label skip = new Label();
        body.conditions.jumpSometimes(skip, body.choices.below(2));
        statement.run();
        body.code.mark(skip);
    }

    void ifElse() {
        Label otherwise = new Label();
        Label end = new Label();
        Runnable test = body.choices.repeatable(() -> body.conditions.jumpSometimes(otherwise, body.choices.below(2)));
        test.run();
        if (body.choices.percent(25) && !body.isLikeJavac()) {
            body.conditions.jumpSometimes(body.choices.percent(50) ? otherwise : end, 0);
        }
        body.statements.block();
        if (body.choices.percent(15) && !body.isLikeJavac()) {
            test.run();
        }
        if (body.choices.percent(50)) {
            body.jump(end);
            body.code.mark(otherwise);
            body.statements.block();
        } else {
            body.code.mark(otherwise);
        }
        body.code.mark(end);
    }

    void switchOnInt() {
        switchBy(body.choices.between(1, 4), this::dispatch);
    }

    void switchOnEnum() {
        switchBy(body.choices.between(1, EnumClass.SIZE), (arms, otherwise) -> {
            EnumClass.pushCase(body);
            body.code.tableswitch(1, EnumClass.SIZE, otherwise, targets(arms, EnumClass.SIZE));
        });
    }

    /** A switch whose keys may share arms, and whose arms may fall through. */
    private void switchBy(int armCount, BiConsumer<Label[], Label> dispatch) {
        Label end = new Label();
        Label[] arms = new Label[armCount];
        Arrays.setAll(arms, index -> new Label());
        dispatch.accept(arms, body.choices.percent(50) ? end : arms[arms.length - 1]);
        for (Label arm : arms) {
            body.code.mark(arm);
            body.statements.block(body.context().withExit(end));
            if (body.choices.percent(65)) {
                body.jump(end);
            }
        }
        body.code.mark(end);
    }

    /** Jumps to one of the arms, by a table or by a search. */
    void dispatch(Label[] arms, Label otherwise) {
        body.expressions.push(Type.INT_TYPE, body.choices.below(2));
        int count = body.choices.between(arms.length, 6);
        if (body.choices.percent(70)) {
            body.code.iconst(count + 1);
            body.code.rem(Type.INT_TYPE);
        }
        if (body.choices.percent(50)) {
            int lowest = body.choices.among(0, 0, 0, 1, -1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE - count + 1);
            body.code.tableswitch(lowest, lowest + count - 1, otherwise, targets(arms, count));
        } else {
            int[] keys = IntStream.iterate(0, index -> index + 1)
                    .map(index -> body.choices.percent(50) ? index : EdgeValues.anInt(body.choices))
                    .distinct()
                    .limit(count)
                    .sorted()
                    .toArray();
            body.code.lookupswitch(otherwise, keys, targets(arms, keys.length));
        }
    }

    private Label[] targets(Label[] arms, int count) {
        Label[] targets = new Label[count];
        int first = body.choices.below(arms.length);
        Arrays.setAll(targets, index -> arms[(first + index) % arms.length]);
        return targets;
    }

    boolean canLeave() {
        return body.context().exits().notEmpty() || body.context().mayReturn();
    }

    /** A {@code break}, {@code continue} or {@code return}. */
    void leaveSometimes() {
        if (body.context().exits().notEmpty() && (!body.context().mayReturn() || body.choices.percent(80))) {
            Label exit = body.choices.among(body.context().exits().castToList());
            sometimes(() -> body.jump(exit));
            return;
        }
        sometimes(() -> {
            body.observations.showChecksums();
            if (body.resultType.getSort() != Type.VOID) {
                body.expressions.push(body.resultType, 1);
            }
            body.code.areturn(body.resultType);
        });
    }

    /** One subroutine with two callers, as old compilers made of {@code finally}. */
    void subroutine() {
        Label entry = new Label();
        Label end = new Label();
        int returnAddress = body.reserve(Types.OBJECT);
        body.jumpToSubroutine(entry);
        body.statements.block();
        body.jumpToSubroutine(entry);
        body.jump(end);
        body.code.mark(entry);
        body.code.store(returnAddress, Types.OBJECT);
        body.statements.block(body.context().sealed().repeated(2));
        body.code.ret(returnAddress);
        body.code.mark(end);
    }
}
