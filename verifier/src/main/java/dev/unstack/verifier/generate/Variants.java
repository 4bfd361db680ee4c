package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.weighted;

import dev.unstack.verifier.generate.Formula.Binary;
import dev.unstack.verifier.generate.Formula.Constant;
import dev.unstack.verifier.generate.Formula.Conversion;
import dev.unstack.verifier.generate.Formula.Negation;
import org.objectweb.asm.Opcodes;

/** Makes of a formula or a relation one that is nearly the same: what an optimiser may mistake for it. */
final class Variants {
    private final Body body;
    private final Choices choices;

    Variants(Body body) {
        this.body = body;
        this.choices = body.choices;
    }

    Formula of(Formula formula) {
        if (formula instanceof Binary binary) {
            return ofBinary(binary);
        } else if (formula instanceof Constant constant) {
            return new Constant(constant.type(), EdgeValues.relativeOf(constant.value(), constant.type(), choices));
        } else if (formula instanceof Conversion cast) {
            return Types.NARROW.contains(cast.target()) && choices.percent(70)
                    ? new Conversion(choices.among(Types.NARROW_NUMBERS), cast.operand())
                    : new Conversion(cast.target(), of(cast.operand()));
        } else if (formula instanceof Negation negation) {
            return choices.percent(50) ? negation.operand() : new Negation(of(negation.operand()));
        } else if (formula instanceof Formula.Selection selection) {
            return choices.percent(50)
                    ? new Formula.Selection(selection.relation(), selection.when(), selection.unless())
                    : new Formula.Selection(of(selection.relation()), selection.unless(), selection.when());
        }
        return Formulas.variable(body, formula.type());
    }

    private Formula ofBinary(Binary binary) {
        Operator operator = binary.operator();
        Formula left = binary.left();
        Formula right = binary.right();
        return choices.pick(
                weighted(6, () -> new Binary(operator, right, left)),
                weighted(2, () -> new Binary(operator.twin(), left, right)),
                weighted(1, () -> new Binary(Operator.any(operator.type(), choices), left, right)),
                weighted(2, () -> new Binary(operator, of(left), right)),
                weighted(3, () -> new Binary(operator, left, of(right))),
                weighted(left instanceof Binary ? 4 : 0, () -> regrouped((Binary) left, operator, right)));
    }

    private Formula regrouped(Binary inner, Operator outer, Formula last) {
        return choices.percent(50)
                ? new Binary(inner.operator(), inner.left(), new Binary(outer, inner.right(), last))
                : new Binary(inner.operator(), new Binary(outer, inner.left(), last), inner.right());
    }

    Relation of(Relation relation) {
        Formula left = relation.left();
        Formula right = relation.right();
        Formula shifted = left.apply(choices.among(Opcodes.IADD, Opcodes.ISUB), 1);
        return choices.pick(
                weighted(1, () -> relation),
                weighted(1, relation::negated),
                weighted(1, relation::mirrored),
                weighted(4, () -> Relation.any(left, right, choices)),
                weighted(2, () -> Relation.any(left, right, choices).mirrored()),
                weighted(4, () -> Relation.any(left, of(right), choices)),
                weighted(1, () -> Relation.any(of(left), right, choices)),
                weighted(2, () -> Relation.any(shifted, right, choices)));
    }
}
