package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static dev.unstack.verifier.generate.Choices.weighted;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Operations that may well throw, where an optimiser would like to drop, sink, hoist or reorder them. A local records
 * how far the code has come, and the handler shows it.
 */
final class Hazards {
    private final Body body;
    private final Choices choices;

    Hazards(Body body) {
        this.body = body;
        this.choices = body.choices;
    }

    boolean arePossible() {
        return body.has(Feature.HANDLERS)
                && body.context().stackIsEmpty()
                && body.context().repeats() == 1
                && !body.isHot();
    }

    void any() {
        Local progress = new Constant(Type.INT_TYPE, 0).keep(body, false);
        Runnable steps = () -> {
            for (int step = choices.between(1, 2); step > 0; step--) {
                Formula hazard = hazard();
                new Constant(Type.INT_TYPE, step).assignTo(progress, body);
                place(hazard);
            }
            Formulas.variable(body, Type.INT_TYPE).assignTo(progress, body);
        };
        new Handlers(body).attempt(steps, Atom.of(progress));
        if (choices.percent(50)) {
            Atom.of(progress).show(body);
        }
    }

    private void place(Formula hazard) {
        Relation sometimes = Formulas.ofAnyVariable(body).simpleRelation();
        Loops loops = new Loops(body);
        boolean branches = body.has(Feature.BRANCHES);
        choices.oneOf(
                option(5, () -> hazard.keep(body, false)),
                option(1, () -> hazard.show(body)),
                option(
                        !Types.isReference(hazard.type()),
                        2,
                        () -> new Formulas(body, hazard).tempting().show(body)),
                option(branches, 2, () -> sometimes.unless(body, () -> hazard.show(body))),
                option(branches, 2, () -> {
                    Formula value = Atom.of(hazard.keep(body, false));
                    sometimes.unless(body, () -> value.show(body));
                }),
                option(
                        body.has(Feature.LOOPS),
                        3,
                        () -> loops.briefly(() -> {
                            Formulas.variable(body, Type.INT_TYPE).show(body);
                            hazard.show(body);
                        })));
    }

    /** Puts the operands into locals, and returns the operation. */
    private Formula hazard() {
        List<Type> arrays = body.program.referenceTypes().select(Types::isArrayOfNumbers);
        List<Field> fields = body.program.fields().reject(Field::isStatic);
        List<Field> ofOtherClass =
                body.program.fields().select(field -> field.owner().equals(Types.LAZY));
        return choices.pick(
                weighted(4, this::division),
                weighted(arrays.isEmpty() ? 0 : 6, () -> onArray(choices.among(arrays))),
                weighted(fields.isEmpty() ? 0 : 6, () -> field(choices.among(fields))),
                weighted(ofOtherClass.isEmpty() ? 0 : 8, () -> field(choices.among(ofOtherClass))),
                weighted(fields.isEmpty() || !body.has(Feature.SUBCLASSES) ? 0 : 4, this::downcast));
    }

    private Formula division() {
        Type type = choices.among(body.program.numericTypes().select(Types::isIntegral));
        Formula divisor = Formulas.variable(body, type);
        Formula oftenZero = body.isKernel()
                ? divisor
                : Atom.of(divisor.apply(Opcodes.IAND, 1).keep(body, false));
        return Formulas.variable(body, type).apply(choices.among(Opcodes.IDIV, Opcodes.IREM), oftenZero);
    }

    private Formula onArray(Type type) {
        Formula array = perhapsNull(type);
        Formula number = Atom.of(
                Formulas.variable(body, Type.INT_TYPE).apply(Opcodes.IREM, 3).keep(body, false));
        Formula made = new Atom(type, in -> {
            number.push(in);
            in.code.newarray(Types.componentOf(type));
        });
        return choices.among(
                List.of(ArrayLoops.element(array, number), ArrayLoops.length(array), ArrayLoops.length(made)));
    }

    private Formula field(Field field) {
        Formula object = field.isStatic() ? null : perhapsNull(field.owner());
        return new Atom(Types.onStack(field.type()), in -> {
            if (object != null) {
                object.push(in);
            }
            in.places.access(field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD, field);
        });
    }

    private Formula downcast() {
        Formula object = perhapsNull(Types.BASE);
        return new Atom(Types.DERIVED, in -> {
            object.push(in);
            in.code.checkcast(Types.DERIVED);
        });
    }

    private Formula perhapsNull(Type type) {
        body.expressions.either(0, () -> body.expressions.push(type, 0), () -> body.code.pushNull(type));
        return Atom.of(body.define(type, false));
    }
}
