package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Binary;
import java.util.List;

/**
 * A formula and a twin that is the same or nearly so, placed in each of the ways that value numbering, hoisting,
 * sinking and partial redundancy elimination tell apart.
 */
final class Redundancy {
    private final Body body;
    private final Formulas formulas;
    private final Formula first;
    private final Formula twin;

    Redundancy(Body body) {
        this.body = body;
        formulas = Formulas.ofAnyVariable(body);
        first = body.choices.percent(60) ? formulas.binary() : formulas.tempting();
        twin = body.choices.percent(25) ? first : new Variants(body).of(first);
    }

    void any() {
        boolean branches = body.has(Feature.BRANCHES);
        body.choices.oneOf(
                option(8, this::inOneBlock),
                option(2, () -> new Binary(Operator.any(first.type(), body.choices), first, twin).show(body)),
                option(branches, 2, this::beforeABranch),
                option(branches, 2, this::afterABranch),
                option(branches, 2, this::inBothArms),
                option(branches, 4, this::merged));
    }

    private void inOneBlock() {
        first.show(body);
        if (body.choices.percent(20)) {
            body.statements.one();
        }
        twin.show(body);
        if (body.choices.percent(40)) {
            new Variants(body).of(first).show(body);
        }
    }

    private void beforeABranch() {
        first.show(body);
        formulas.simpleRelation().unless(body, () -> twin.show(body));
    }

    private void afterABranch() {
        formulas.simpleRelation().unless(body, () -> {
            first.show(body);
            if (body.choices.percent(40)) {
                body.statements.one();
            }
        });
        twin.show(body);
    }

    private void inBothArms() {
        formulas.simpleRelation().branch(body, () -> first.show(body), () -> twin.show(body));
        if (body.choices.percent(50)) {
            first.show(body);
        }
    }

    /** Two variables that get like values on two paths, and are used where the paths meet. */
    private void merged() {
        List<Formula> values = List.of(first, twin, formulas.x(), formulas.bound(), formulas.bound());
        Formula usual = body.choices.among(values);
        Formula rare = body.choices.among(values);
        Local one = usual.keep(body, true);
        Local other = (body.choices.percent(60) ? rare : usual).keep(body, true);
        formulas.simpleRelation().unless(body, () -> {
            rare.assignTo(one, body);
            (body.choices.percent(60) ? usual : new Variants(body).of(rare)).assignTo(other, body);
        });
        Formulas onward = new Formulas(body, Atom.of(one));
        body.choices.oneOf(
                option(2, () -> onward.simpleRelation().show(body)),
                option(2, () -> onward.step().apply(onward.x()).show(body)),
                option(1, () -> onward.x().show(body)));
        Atom.of(other).show(body);
    }
}
