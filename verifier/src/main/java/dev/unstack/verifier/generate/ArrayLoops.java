package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Binary;
import dev.unstack.verifier.generate.Formula.Constant;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Loops over arrays: their bounds checks look needless, and their rounds look independent of one another. */
final class ArrayLoops {
    private static final int LONGEST = 7;

    private final Body body;
    private final Type type;
    private final Type component;

    ArrayLoops(Body body, Type type) {
        this.body = body;
        this.type = type;
        this.component = Types.componentOf(type);
    }

    /** Visits each element of some array. Now and then it goes one too far. */
    void visit() {
        body.expressions.push(type, 1);
        Local array = body.define(type, false);
        each(array, body.takesRisk() ? -1 : 0, body.takesRisk() ? 1 : 0, 1, index -> {
            body.places.visitElement(array, index);
            body.statements.block();
        });
    }

    /** Fills an array of numbers, updates each element from a neighbour that may be in the same array, and shows it. */
    void sweep() {
        Local array = allocate();
        Formula seed = Formulas.variable(body, Types.onStack(component));
        each(array, 0, 0, 1, index -> store(array, Atom.of(index), seed.apply(Opcodes.IADD, Atom.of(index))));
        Local source = body.choices.percent(50) ? array : itselfOrACopy(array);
        int offset = body.choices.among(-1, -1, 0, 1, 1, -2);
        int slack = body.takesRisk() ? 1 : 0;
        each(array, Math.max(0, -offset), slack - Math.max(0, offset), body.choices.among(1, 1, 1, 2), index -> {
            Formula neighbour = element(
                    Atom.of(source),
                    offset == 0 ? Atom.of(index) : Atom.of(index).apply(Opcodes.IADD, offset));
            Formula other = body.choices.among(List.of(
                    seed,
                    element(Atom.of(array), Atom.of(index)),
                    element(Atom.of(source), new Constant(Type.INT_TYPE, 1))));
            store(array, Atom.of(index), new Binary(Operator.any(seed.type(), body.choices), neighbour, other));
        });
        each(array, 0, 0, 1, index -> element(Atom.of(array), Atom.of(index)).show(body));
    }

    private Local itselfOrACopy(Local array) {
        body.expressions.either(0, () -> body.load(array), () -> {
            body.load(array);
            body.references.cloneArray(type);
        });
        return body.define(type, false);
    }

    private Local allocate() {
        body.code.iconst(body.choices.between(References.SAFE_LENGTH, LONGEST));
        body.code.newarray(component);
        return body.define(type, false);
    }

    private void each(Local array, int first, int pastLength, int stride, Consumer<Local> round) {
        Formula length = length(Atom.of(array));
        Formula bound = pastLength == 0 ? length : length.apply(Opcodes.IADD, pastLength);
        body.within(
                body.context(),
                () -> new Loops(body)
                        .over(Counting.upwards(new Constant(Type.INT_TYPE, first), stride, bound), LONGEST, round));
    }

    static Formula length(Formula array) {
        return new Atom(Type.INT_TYPE, body -> {
            array.push(body);
            body.code.arraylength();
        });
    }

    static Formula element(Formula array, Formula index) {
        Type component = Types.componentOf(array.type());
        return new Atom(Types.onStack(component), body -> {
            array.push(body);
            index.push(body);
            body.code.aload(component);
        });
    }

    private void store(Local array, Formula index, Formula value) {
        body.load(array);
        index.push(body);
        value.push(body);
        body.code.astore(component);
    }
}
