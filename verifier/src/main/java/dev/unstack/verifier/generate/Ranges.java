package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Code under a comparison that seems to follow from it: what range analysis and jump threading reason about. */
final class Ranges {
    private final Body body;
    private final Formulas formulas;
    private final Variants variants;
    private final Relation known;

    Ranges(Body body) {
        this.body = body;
        formulas = Formulas.ofAnyVariable(body);
        variants = new Variants(body);
        known = body.choices.percent(75) ? formulas.simpleRelation() : formulas.relation();
    }

    void any() {
        body.choices.oneOf(
                option(5, () -> known.branch(body, this::consequence, this::consequence)),
                option(3, () -> known.unless(body, () -> second().unless(body, this::consequence))),
                option(2, this::afterTheJoin),
                option(2, this::shortCircuit),
                option(2, this::clamp),
                option(1, this::chainOfEqualities));
    }

    /** Another bound on the same value, or the next link of a chain such as {@code x < y < z}. */
    private Relation second() {
        return body.choices.percent(70)
                ? Relation.any(known.left(), formulas.bound(), body.choices)
                : Relation.any(
                        formulas.y(),
                        body.choices.percent(50)
                                ? formulas.bound()
                                : Formulas.variable(body, formulas.y().type()),
                        body.choices);
    }

    private void consequence() {
        body.choices.oneOf(
                option(7, () -> variants.of(known).show(body)),
                option(2, () -> formulas.relation().show(body)),
                option(4, () -> formulas.step().apply(formulas.x()).show(body)),
                option(2, () -> formulas.x().show(body)),
                option(body.statements.hasRoom(), 1, body.statements::one));
    }

    private void afterTheJoin() {
        known.unless(body, this::consequence);
        consequence();
    }

    /** Two tests joined by "and" or "or", which look as if one could do for both. */
    private void shortCircuit() {
        Relation other = body.choices.percent(50) ? second() : variants.of(known);
        body.code.pushWhetherNot(target -> {
            known.jump(body, target);
            other.jump(body, target);
        });
        body.observations.consume(Type.INT_TYPE);
    }

    /** A value whose range is the union of two. */
    private void clamp() {
        Local clamped = known.left().keep(body, true);
        known.unless(body, () -> variants.of(known.right()).assignTo(clamped, body));
        Relation.any(Atom.of(clamped), variants.of(known.right()), body.choices).show(body);
    }

    /** What could become a switch, though a key may come twice. */
    private void chainOfEqualities() {
        Formula outcome = formulas.y();
        int lowest = body.program.landmarks().bound();
        for (int arm = body.choices.between(3, 5); arm > 0; arm--) {
            Formula key = new Constant(outcome.type(), lowest + body.choices.between(-2, 2));
            Relation differs = new Relation(formulas.x(), Opcodes.IFNE, key, true);
            outcome = new Formula.Selection(differs, new Constant(outcome.type(), arm), outcome);
        }
        outcome.show(body);
    }
}
