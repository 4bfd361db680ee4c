package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import dev.unstack.verifier.generate.Formula.Conversion;
import java.util.Arrays;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loops of few rounds. Their counters can be read by any code inside, but not assigned. */
final class Loops {
    private static final int FEW_ROUNDS = 4;
    private static final int MOST_REPEATS = 40;

    private final Body body;

    Loops(Body body) {
        this.body = body;
    }

    boolean fit() {
        return body.context().repeats() * FEW_ROUNDS <= MOST_REPEATS;
    }

    /** A loop that counts in any way, and now and then a second that counts alike and invites fusing. */
    void counted() {
        int wanted = body.isKernel() ? body.choices.among(6, 9, 9, 9, 9, 18, 34) : body.choices.among(FEW_ROUNDS, 6, 9);
        int rounds = Math.min(wanted, MOST_REPEATS / body.context().repeats());
        Counting counting = Counting.any(body, rounds);
        for (int loops = body.choices.percent(10) ? 2 : 1; loops > 0; loops--) {
            Local counter = start(counting);
            Formula bound = keepBound(counting);
            MutableList<LoopWork> work = Lists.mutable.withNValues(
                    body.choices.among(1, 1, 1, 2, 2, 3), () -> LoopWork.any(body, counter, counting));
            repeat(
                    counting,
                    counter,
                    bound,
                    rounds,
                    () -> work.each(each -> each.inside().run()));
            work.each(each -> each.after().run());
            if (body.choices.percent(40)) {
                Atom.of(counter).show(body);
            }
        }
    }

    /** A loop that is known to end within some rounds. Its bound is computed anew for each test. */
    void over(Counting counting, int rounds, Consumer<Local> round) {
        Local counter = start(counting);
        repeat(counting, counter, counting.bound(), rounds, () -> round.accept(counter));
    }

    private Local start(Counting counting) {
        return new Conversion(counting.type(), counting.start()).keep(body, false);
    }

    /** The body might assign the variables of the bound. */
    private Formula keepBound(Counting counting) {
        return counting.bound() instanceof Constant || !counting.isSureToEnd()
                ? counting.bound()
                : Atom.of(counting.bound().keep(body, false));
    }

    /** javac puts the test of a {@code while} loop first, and other compilers put it last and jump to it. */
    private void repeat(Counting counting, Local counter, Formula bound, int rounds, Runnable round) {
        Relation plain = new Relation(Atom.of(counter), counting.test(), bound, body.choices.percent(50));
        Relation goesOn = body.choices.percent(12) ? plain.mirrored() : plain;
        Local fuel = counting.isSureToEnd() ? null : new Constant(Type.INT_TYPE, rounds).keep(body, false);
        boolean testsAtTop = counting.isTestedFirst() && (body.isLikeJavac() || body.choices.percent(80));
        Label test = new Label();
        Label next = new Label();
        Label end = new Label();
        if (counting.isTestedFirst() && !testsAtTop) {
            body.jump(test);
        }
        Label top = body.here();
        if (testsAtTop) {
            goesOn.negated().jump(body, end);
        }
        if (fuel != null) {
            spendOrLeave(fuel, end);
        }
        body.within(body.context().repeated(rounds).withExit(next).withExit(end), round);
        body.code.mark(next);
        step(counting, counter);
        body.code.mark(test);
        if (testsAtTop) {
            body.jump(top);
        } else {
            goesOn.jump(body, top);
        }
        body.code.mark(end);
    }

    private void step(Counting counting, Local counter) {
        if (counting.type().equals(Type.INT_TYPE)
                && counting.operation() == Opcodes.IADD
                && counting.stride() instanceof Constant stride
                && stride.value().intValue() == stride.value().shortValue()) {
            body.code.iinc(counter.slot(), stride.value().intValue());
        } else {
            counting.next(counter).assignTo(counter, body);
        }
    }

    /** Repeats some code a few times, or perhaps not at all. */
    void briefly(Runnable round) {
        over(Counting.upwards(new Constant(Type.INT_TYPE, 0), 1, Atom.of(fuel())), FEW_ROUNDS, counter -> round.run());
    }

    void countdown() {
        Local fuel = fuel();
        Label end = new Label();
        Label top = body.here();
        spendOrLeave(fuel, end);
        body.statements.block(body.context().repeated(FEW_ROUNDS).withExit(end));
        body.jump(top);
        body.code.mark(end);
    }

    /** A new local that holds a number of rounds, which may be zero and may be known only at run time. */
    private Local fuel() {
        Formula rounds = body.choices.percent(50)
                ? new Constant(Type.INT_TYPE, body.choices.between(1, FEW_ROUNDS))
                : Formulas.variable(body, Type.INT_TYPE).apply(Opcodes.IAND, FEW_ROUNDS - 1);
        return rounds.keep(body, false);
    }

    /** Blocks that jump to one another at random and are entered at any of them: mostly an irreducible loop. */
    void tangle() {
        Local fuel = fuel();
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
            body.statements.block(body.context().repeated(FEW_ROUNDS).withExit(end));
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
