package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.weighted;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Binary;
import dev.unstack.verifier.generate.Formula.Call;
import dev.unstack.verifier.generate.Formula.Constant;
import dev.unstack.verifier.generate.Formula.Conversion;
import dev.unstack.verifier.generate.Formula.Negation;
import java.util.List;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Formulas and relations over two variables, in the shapes that laws of algebra have. A random tree hardly ever has
 * such a shape. No law is listed: operators and constants are drawn freely, with a leaning towards related ones, so the
 * false laws come up along with the true.
 */
final class Formulas {
    private final Body body;
    private final Choices choices;
    private final Type type;
    private final Formula x;
    private final Formula y;

    Formulas(Body body, Formula x) {
        this.body = body;
        this.choices = body.choices;
        this.type = x.type();
        this.x = x;
        this.y = variable(body, type);
    }

    static Formulas ofAnyVariable(Body body) {
        return new Formulas(body, variable(body, body.numericType()));
    }

    /** A local of the type, or failing that one of another type converted to it. */
    static Formula variable(Body body, Type type) {
        MutableList<Local> numbers = body.variables().reject(local -> Types.isReference(local.type()));
        List<Local> exact = numbers.select(local -> local.type().equals(type));
        if (!exact.isEmpty()) {
            return Atom.of(body.choices.among(exact));
        }
        return numbers.isEmpty()
                ? new Constant(type, EdgeValues.of(type, body.choices))
                : new Conversion(type, Atom.of(body.choices.among(numbers)));
    }

    Formula x() {
        return x;
    }

    Formula y() {
        return y;
    }

    Formula bound() {
        return new Constant(
                type, choices.percent(85) ? body.program.landmarks().bound() : EdgeValues.of(type, choices));
    }

    /** One operation on both variables. */
    Formula binary() {
        return new Binary(Operator.any(type, choices), x, y);
    }

    /** Something that a simplifier may want to shorten. */
    Formula tempting() {
        return choices.pick(
                weighted(5, () -> step().apply(x)),
                weighted(7, this::twoConstants),
                weighted(4, () -> step().apply(step().apply(x))),
                weighted(1, () -> step().apply(twoConstants())),
                weighted(4, this::sharedVariable),
                weighted(3, this::commonFactor),
                weighted(2, this::inAnotherType),
                weighted(2, () -> new Conversion(otherType(), choices.percent(50) ? binary() : step().apply(x))),
                weighted(body.has(Feature.BRANCHES) ? 2 : 0, this::selection));
    }

    /** One more operation, which can be applied to several formulas alike. */
    UnaryOperator<Formula> step() {
        Operator operator = Operator.any(type, choices);
        Formula constant = constantFor(operator);
        Formula variable = choices.percent(50) ? x : y;
        Type other = otherType();
        String extremum = choices.percent(50) ? "min" : "max";
        int library = body.has(Feature.LIBRARY_CALLS) ? 2 : 0;
        return choices.<UnaryOperator<Formula>>pick(
                weighted(12, () -> operand -> new Binary(operator, operand, constant)),
                weighted(3, () -> operand -> new Binary(operator, constant, operand)),
                weighted(3, () -> operand -> new Binary(operator, operand, variable)),
                weighted(1, () -> operand -> new Binary(operator, variable, operand)),
                weighted(2, () -> Negation::new),
                weighted(4, () -> operand -> new Conversion(type, new Conversion(other, operand))),
                weighted(library, () -> operand -> new Call("abs", List.of(operand))),
                weighted(library, () -> operand -> new Call(extremum, List.of(operand, constant))));
    }

    Constant constantFor(Operator operator) {
        return new Constant(operator.rightOperand(), EdgeValues.operandFor(operator, choices));
    }

    private Type otherType() {
        boolean narrows = Types.isIntegral(type) && choices.percent(type.equals(Type.INT_TYPE) ? 60 : 20);
        return choices.among(
                narrows
                        ? Types.NARROW_NUMBERS
                        : Lists.mutable.ofAll(Types.NUMERIC).without(type));
    }

    /** As in {@code (x << 8) >> 8}, or {@code (3 - x) - 4}. */
    private Formula twoConstants() {
        Operator first = Operator.any(type, choices);
        Operator second = first.relative(choices);
        Constant inner = constantFor(first);
        Formula outer = choices.percent(45) ? new Variants(body).of(inner) : constantFor(second);
        return inAnyOrder(second, inAnyOrder(first, x, inner, 15), outer, 15);
    }

    /** As in {@code (x + y) - x}. */
    private Formula sharedVariable() {
        Operator first = Operator.any(type, choices);
        Formula inner = inAnyOrder(first, x, choices.percent(75) ? y : constantFor(first), 40);
        return inAnyOrder(first.relative(choices), inner, choices.percent(50) ? x : y, 35);
    }

    /** As in {@code x / 4 + y / 4}, or {@code x << 3 | x >> 29}. */
    private Formula commonFactor() {
        UnaryOperator<Formula> step = step();
        Formula first = step.apply(x);
        Formula second = choices.percent(55) ? step.apply(y) : new Variants(body).of(first);
        return new Binary(Operator.any(type, choices), first, second);
    }

    /** As in {@code (int) ((long) x * y)}, which invites doing without the conversions. */
    private Formula inAnotherType() {
        Type other = otherType();
        Formulas converted = new Formulas(body, new Conversion(other, x));
        return new Conversion(
                type,
                choices.percent(50)
                        ? converted.step().apply(converted.x)
                        : new Binary(Operator.any(converted.type, choices), converted.x, new Conversion(other, y)));
    }

    /** As in {@code x < y ? x : y}, or {@code x < 0 ? -x : x}. */
    private Formula selection() {
        Relation relation = simpleRelation();
        Formula other = choices.among(List.of(relation.right(), relation.right(), new Negation(x), step().apply(x)));
        return choices.percent(50)
                ? new Formula.Selection(relation, x, other)
                : new Formula.Selection(relation, other, x);
    }

    private Formula inAnyOrder(Operator operator, Formula left, Formula right, int percentSwapped) {
        return choices.percent(percentSwapped) ? new Binary(operator, right, left) : new Binary(operator, left, right);
    }

    Relation simpleRelation() {
        return Relation.any(x, choices.percent(60) ? bound() : y, choices);
    }

    /** A comparison that looks as if it could be decided or rearranged, were there no overflow, rounding or NaN. */
    Relation relation() {
        Number offset = choices.among(1, 1, 1, 2, 5, -1, 100);
        int sum = choices.among(Opcodes.IADD, Opcodes.IADD, Opcodes.ISUB);
        UnaryOperator<Formula> step = choices.percent(35) ? operand -> operand.apply(sum, offset) : step();
        Formula left = step.apply(x);
        Relation relation = choices.pick(
                weighted(2, this::simpleRelation),
                weighted(1, () -> Relation.any(x, x, choices)),
                weighted(3, () -> Relation.any(left, x, choices)),
                weighted(2, () -> Relation.any(left, y, choices)),
                weighted(3, () -> Relation.any(left, step.apply(y), choices)),
                weighted(1, () -> Relation.any(left, new Variants(body).of(left), choices)),
                weighted(3, () -> Relation.any(left, bound(), choices)),
                weighted(4, () -> againstItsRange(step().apply(choices.percent(70) ? x : left))),
                weighted(2, () -> Relation.any(x.apply(Opcodes.ISUB, y), new Constant(type, 0), choices)),
                weighted(2, () -> Relation.any(binary(), choices.among(List.of(x, new Constant(type, 0))), choices)),
                weighted(1, this::inAnotherTypeCompared));
        return choices.percent(15) ? relation.mirrored() : relation;
    }

    /** Compares a formula with zero, or with a number about where its last operation limits it. */
    private Relation againstItsRange(Formula formula) {
        Number limit = 0;
        if (formula instanceof Binary binary && binary.right() instanceof Constant constant && choices.percent(55)) {
            limit = EdgeValues.relativeOf(constant.value(), type, choices);
        } else if (formula instanceof Conversion && choices.percent(60)) {
            limit = choices.among(
                    Byte.MAX_VALUE, Byte.MIN_VALUE, 255, Short.MAX_VALUE, Short.MIN_VALUE, Character.MAX_VALUE);
        }
        return Relation.any(formula, new Constant(type, limit), choices);
    }

    private Relation inAnotherTypeCompared() {
        Type other = otherType();
        Formula right = choices.percent(60)
                ? new Conversion(other, y)
                : new Constant(Types.onStack(other), EdgeValues.of(Types.onStack(other), choices));
        return Relation.any(new Conversion(other, x), right, choices);
    }
}
