package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Producer;
import dev.unstack.verifier.generate.Formula.Atom;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Code that pushes one value. Numbers are made here, and references in {@link References}. */
final class Expressions {
    private final Body body;

    Expressions(Body body) {
        this.body = body;
    }

    void push(Type type) {
        push(type, body.choices.among(0, 1, 1, 2, 2, 3));
    }

    /** Pushes a value of the type, computed by a tree of operations at most {@code depth} deep. */
    void push(Type stored, int depth) {
        Type type = Types.onStack(stored);
        body.spend(1);
        if (Types.isReference(type)) {
            body.references.push(type, depth);
        } else if (depth <= 0) {
            leaf(type);
        } else {
            operation(type, depth - 1);
        }
    }

    void constant(Type type) {
        body.code.push(
                type, body.choices.percent(20) ? body.program.landmarks().bound() : EdgeValues.of(type, body.choices));
    }

    private void leaf(Type type) {
        List<Local> locals = body.places.readableLocals(type);
        body.choices.oneOf(
                option(3, () -> constant(type)),
                option(!locals.isEmpty(), 8, () -> body.load(body.choices.among(locals))),
                option(body.places.inFinalField(type), 2, () -> body.places.readFinalField(type)),
                option(body.places.inHeap(type), 3, () -> body.places.readHeap(type, 0)));
    }

    private void operation(Type type, int depth) {
        boolean isInt = type.equals(Type.INT_TYPE);
        List<Producer> producers =
                body.program.producers().select(each -> each.type().equals(type));
        body.choices.oneOf(
                option(12, () -> binary(type, depth)),
                option(body.has(Feature.ALGEBRA), 4, () -> tempting(type, depth)),
                option(1, () -> negation(type, depth)),
                option(3, () -> conversion(type, depth)),
                option(isInt && !body.isLikeJavac(), 1, () -> comparison(depth)),
                option(
                        !producers.isEmpty(),
                        12,
                        () -> body.choices.among(producers).push().accept(body, depth)),
                option(isInt && body.program.referenceTypes().notEmpty(), 2, () -> body.references.property(depth)),
                option(body.has(Feature.BRANCHES), 2, () -> conditional(type, depth)),
                option(body.places.inHeap(type), 5, () -> body.places.readHeap(type, depth)),
                option(body.places.canAssignAndKeep(type), 1, () -> body.places.assignAndKeep(type, depth)),
                option(body.calls.canProduce(type), 4, () -> body.calls.produce(type, depth)),
                option(
                        body.has(Feature.LIBRARY_CALLS) && !body.isKernel(),
                        3,
                        () -> new LibraryCalls(body).produce(type, depth)),
                option(body.has(Feature.SHUFFLES) && body.statements.hasRoom(), 1, () -> acrossStatement(type, depth)));
    }

    private void binary(Type type, int depth) {
        push(type, depth);
        combineWithOperand(type, body.choices.between(0, depth));
    }

    /** Applies a binary operator to the value on the stack and a new right operand. */
    void combineWithOperand(Type type, int depth) {
        Operator operator = Operator.any(type, body.choices);
        push(operator.rightOperand(), depth);
        if (operator.mayThrow() && !body.takesRisk()) {
            body.code.push(type, 1);
            body.code.or(type);
        }
        operator.emit(body.code);
    }

    /** The operand may be a load or a call, and may come twice. */
    private void tempting(Type type, int depth) {
        Runnable operand = body.choices.repeatable(() -> push(type, Math.min(depth, 1)));
        new Formulas(body, new Atom(type, in -> operand.run())).tempting().pushAs(type, body);
    }

    private void negation(Type type, int depth) {
        push(type, depth);
        body.code.neg(type);
    }

    private void conversion(Type type, int depth) {
        Type source = body.choices.among(body.choices.percent(70) ? body.program.numericTypes() : Types.NUMERIC);
        push(source, depth);
        if (source.equals(type)) {
            Type between = body.choices.among(body.choices.percent(50) ? Types.NUMERIC : Types.NARROW_NUMBERS);
            body.code.cast(source, between);
            body.code.cast(Types.onStack(between), type);
        } else {
            body.code.cast(source, type);
        }
    }

    private void comparison(int depth) {
        Type type = body.choices.among(body.program.numericTypes());
        body.conditions.threeWay(type.equals(Type.INT_TYPE) ? Type.LONG_TYPE : type, depth);
    }

    void conditional(Type type, int depth) {
        either(depth, () -> push(type, depth), () -> push(type, depth));
    }

    /** Pushes one of two values, by a condition of this depth. */
    void either(int depth, Runnable first, Runnable second) {
        Label otherwise = new Label();
        Label end = new Label();
        body.conditions.jumpSometimes(otherwise, depth);
        first.run();
        body.jump(end);
        body.code.mark(otherwise);
        second.run();
        body.code.mark(end);
    }

    /** Leaves a value on the stack while a statement runs, perhaps a loop, that may assign the local it came from. */
    private void acrossStatement(Type type, int depth) {
        push(type, depth);
        body.within(body.context().underOperands(), body.statements::one);
        combineWithOperand(type, 0);
    }
}
