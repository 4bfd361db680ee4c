package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Expressions that look as if a law of algebra could shorten them. A random tree hardly ever has such a shape. */
final class Algebra {
    private final Body body;
    private final Type type;

    Algebra(Body body, Type type) {
        this.body = body;
        this.type = type;
    }

    void push(int depth) {
        applyTo(body.choices.repeatable(() -> body.expressions.push(type, depth)));
    }

    /** Shows several such expressions of a local, with nothing around them that could hide a wrong value. */
    void showSeveral() {
        List<Local> locals = body.places.readableLocals(type);
        for (int count = body.choices.between(2, 4); count > 0; count--) {
            Local local = body.choices.among(locals);
            if (body.choices.percent(20)) {
                showComparison(() -> body.load(local));
            } else {
                applyTo(() -> body.load(local));
                body.observations.consume(type);
            }
        }
    }

    private void showComparison(Runnable operand) {
        operand.run();
        body.choices.oneOf(
                option(2, operand),
                option(1, () -> applyTo(operand)),
                option(2, () -> body.expressions.constant(type)));
        body.code.pushWhetherNot(target -> body.conditions.jumpOnOperands(type, target));
        body.observations.consume(Type.INT_TYPE);
    }

    private void applyTo(Runnable operand) {
        Operator operator = Operator.any(type, body.choices);
        body.choices.oneOf(
                option(3, () -> withItself(operand, operator)),
                option(4, () -> withUnit(operand, operator)),
                option(5, () -> chainOfConstants(operand, operator)),
                option(2, () -> doneAndUndone(operand, operator)),
                option(2, () -> thereAndBack(operand)));
    }

    private void withItself(Runnable operand, Operator operator) {
        operand.run();
        operand.run();
        body.code.cast(type, operator.rightOperand());
        (operator.mayThrow() && !body.takesRisk() ? new Operator(type, Opcodes.ISUB) : operator).emit(body.code);
    }

    /** One of the constants that are neutral or absorbing for some operator, on either side. */
    private void withUnit(Runnable operand, Operator operator) {
        boolean isOnLeft = body.choices.percent(30);
        int unit = body.choices.among(0, 0, 1, -1, 2);
        if (isOnLeft) {
            body.code.push(type, unit);
            operand.run();
            body.code.cast(type, operator.rightOperand());
        } else {
            operand.run();
            body.code.push(operator.rightOperand(), unit == 0 && operator.mayThrow() ? 4 : unit);
        }
        operator.emit(body.code);
    }

    /** Mostly the same operator twice, which invites reassociation and strength reduction. */
    private void chainOfConstants(Runnable operand, Operator first) {
        operand.run();
        Operator operator = first;
        for (int step = body.choices.among(1, 2, 2); step > 0; step--) {
            applyWith(operator, constantFor(operator));
            operator = body.choices.percent(70) ? operator : Operator.any(type, body.choices);
        }
    }

    private void doneAndUndone(Runnable operand, Operator operator) {
        Number constant = constantFor(operator.mayThrow() ? operator : operator.inverse());
        operand.run();
        applyWith(operator, constant);
        applyWith(operator.inverse(), constant);
    }

    private void thereAndBack(Runnable operand) {
        boolean narrows = type.equals(Type.INT_TYPE) && body.choices.percent(40);
        Type between = body.choices.among(narrows ? Types.NARROW.subList(1, Types.NARROW.size()) : Types.NUMERIC);
        operand.run();
        body.code.cast(type, between);
        body.code.cast(Types.onStack(between), type);
    }

    private Number constantFor(Operator operator) {
        boolean isInexact = !Types.isIntegral(type) && body.choices.percent(60);
        Number constant = isInexact
                ? Double.valueOf(EdgeValues.inexact(body.choices))
                : EdgeValues.of(operator.rightOperand(), body.choices);
        return operator.mayThrow() && constant.longValue() == 0 && !body.takesRisk() ? Integer.valueOf(2) : constant;
    }

    private void applyWith(Operator operator, Number constant) {
        body.code.push(operator.rightOperand(), constant);
        operator.emit(body.code);
    }
}
