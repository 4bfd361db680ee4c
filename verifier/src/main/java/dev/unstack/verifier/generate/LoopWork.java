package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static dev.unstack.verifier.generate.Choices.weighted;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Binary;
import dev.unstack.verifier.generate.Formula.Constant;
import dev.unstack.verifier.generate.Formula.Conversion;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * One thing for a counted loop to do, of the kinds that loop optimisations look for.
 *
 * @param inside the code of each round
 * @param after the code that uses what the loop leaves
 */
record LoopWork(Runnable inside, Runnable after) {
    private LoopWork(Runnable inside) {
        this(inside, () -> {});
    }

    /** Draws some work, and declares the locals that it needs. The loop has yet to start. */
    static LoopWork any(Body body, Local counter, Counting counting) {
        Formulas ofCounter = new Formulas(body, Atom.of(counter));
        Formulas invariants = Formulas.ofAnyVariable(body);
        int branches = body.has(Feature.BRANCHES) ? 1 : 0;
        return body.choices.pick(
                weighted(6, () -> new LoopWork(() -> derived(body, ofCounter).show(body))),
                weighted(6, () -> accumulator(body, ofCounter)),
                weighted(
                        2,
                        () -> lastValue(
                                body, body.choices.percent(60) ? invariants.tempting() : derived(body, ofCounter))),
                weighted(1, () -> previousValue(body, ofCounter)),
                weighted(
                        3 * branches,
                        () -> new LoopWork(
                                () -> testOfCounter(body, ofCounter, counting).show(body))),
                weighted(
                        branches,
                        () -> new LoopWork(() -> testOfCounter(body, ofCounter, counting)
                                .unless(
                                        body,
                                        () -> body.jump(body.choices.among(
                                                body.context().exits().castToList()))))),
                weighted(
                        branches,
                        () -> new LoopWork(() -> invariants
                                .simpleRelation()
                                .branch(
                                        body,
                                        () -> derived(body, ofCounter).show(body),
                                        () -> invariants.binary().show(body)))),
                weighted(body.isKernel() ? 4 : 16, () -> new LoopWork(body.statements::block)));
    }

    /** Mostly a linear function of the counter, which strength reduction would make a variable of its own. */
    private static Formula derived(Body body, Formulas formulas) {
        Choices choices = body.choices;
        Formula counter = formulas.x();
        boolean isIntegral = Types.isIntegral(counter.type());
        Formula factor = choices.percent(80)
                ? new Constant(counter.type(), choices.among(2, 3, 4, 5, 7, 8, 10, -1, -3, 1 << 30))
                : formulas.y();
        Formula scaled =
                choices.percent(80) ? counter.apply(Opcodes.IMUL, factor) : factor.apply(Opcodes.IMUL, counter);
        return choices.pick(
                weighted(5, () -> scaled),
                weighted(2, () -> scaled.apply(choices.among(Opcodes.IADD, Opcodes.ISUB), formulas.bound())),
                weighted(1, () -> formulas.y().apply(choices.among(Opcodes.IADD, Opcodes.ISUB), scaled)),
                weighted(
                        1,
                        () -> counter.apply(Opcodes.IADD, choices.among(1, -1, 2))
                                .apply(Opcodes.IMUL, factor)),
                weighted(1, () -> counter.apply(Opcodes.IMUL, counter)),
                weighted(isIntegral ? 1 : 0, () -> counter.apply(Opcodes.ISHL, choices.between(1, 4))),
                weighted(1, () -> new Conversion(choices.among(Types.NUMERIC), counter).apply(Opcodes.IMUL, factor)),
                weighted(4, () -> formulas.step().apply(counter)),
                weighted(1, formulas::tempting));
    }

    /** A second induction variable, or a sum or product over the loop. Some rounds may leave it alone. */
    private static LoopWork accumulator(Body body, Formulas ofCounter) {
        Choices choices = body.choices;
        Type type = choices.percent(70) ? ofCounter.x().type() : body.numericType();
        Formula start =
                choices.percent(60) ? new Constant(type, choices.among(0, 0, 1, -1, 5)) : Formulas.variable(body, type);
        Formula amount = choices.among(List.of(
                new Constant(type, choices.among(1, 1, 2, 3, -1, -2)),
                new Constant(type, EdgeValues.of(type, choices)),
                ofCounter.x(),
                ofCounter.y(),
                derived(body, ofCounter)));
        Local total = start.keep(body, false);
        Formulas ofTotal = new Formulas(body, Atom.of(total));
        int operation = choices.percent(75)
                ? choices.among(Opcodes.IADD, Opcodes.IADD, Opcodes.ISUB)
                : Operator.any(type, choices).intOpcode();
        Formula next = choices.percent(85)
                ? ofTotal.x().apply(operation, amount)
                : new Binary(new Operator(type, operation), amount, ofTotal.x());
        Runnable update = () -> next.assignTo(total, body);
        Runnable use = () -> derived(body, ofTotal).show(body);
        Runnable round = () -> choices.oneOf(
                option(5, update),
                option(2, () -> List.of(use, update).forEach(Runnable::run)),
                option(2, () -> List.of(update, use).forEach(Runnable::run)),
                option(1, () -> List.of(update, use, update).forEach(Runnable::run)),
                option(body.has(Feature.BRANCHES), 2, () -> ofCounter.relation().unless(body, update)));
        return new LoopWork(round, () -> ofTotal.x().show(body));
    }

    /** A value that only the last round decides, if there is one. */
    private static LoopWork lastValue(Body body, Formula value) {
        Local last = Formulas.variable(body, value.type()).keep(body, false);
        return new LoopWork(
                () -> value.assignTo(last, body), () -> Atom.of(last).show(body));
    }

    /** A variable that lags a round behind another, so that the old and the new value are live at once. */
    private static LoopWork previousValue(Body body, Formulas ofCounter) {
        Local previous = ofCounter.y().keep(body, false);
        Local current = ofCounter.bound().keep(body, false);
        Formula next =
                body.choices.percent(50) ? ofCounter.x() : Atom.of(previous).apply(Opcodes.IADD, Atom.of(current));
        Runnable round = () -> {
            Local spare = next.keep(body, false);
            Atom.of(current).assignTo(previous, body);
            Atom.of(spare).assignTo(current, body);
        };
        return new LoopWork(round, () -> Atom.of(previous).show(body));
    }

    /** A test that the loop's own start or bound seems to decide. */
    private static Relation testOfCounter(Body body, Formulas ofCounter, Counting counting) {
        Formula end = body.choices.percent(50) ? counting.start() : counting.bound();
        Relation atEnd = Relation.any(ofCounter.x(), end, body.choices);
        return body.choices.among(List.of(
                atEnd,
                atEnd,
                new Variants(body).of(atEnd),
                Relation.any(ofCounter.x(), new Constant(end.type(), 0), body.choices),
                ofCounter.relation()));
    }
}
