package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** An operation that can throw, behind the very test that keeps it from throwing. */
final class Guards {
    private final Body body;
    private final Label skip = new Label();

    Guards(Body body) {
        this.body = body;
    }

    boolean arePossible() {
        return body.locals().anySatisfy(local -> Types.isIntegral(local.type()) || Types.isReference(local.type()));
    }

    void any() {
        List<Local> integers = body.locals().select(local -> Types.isIntegral(local.type()));
        List<Local> references = body.locals().select(local -> Types.isReference(local.type()));
        List<Local> arrays = body.locals().select(local -> Types.isArray(local.type()));
        List<Local> objects = body.places.readableLocals(Types.BASE);
        List<Local> ints = body.places.readableLocals(Type.INT_TYPE);
        body.choices.oneOf(
                option(!integers.isEmpty(), 8, () -> division(body.choices.among(integers))),
                option(!references.isEmpty(), 5, () -> dereference(body.choices.among(references))),
                option(!objects.isEmpty() && body.has(Feature.SUBCLASSES), 8, () -> cast(body.choices.among(objects))),
                option(
                        !arrays.isEmpty() && !ints.isEmpty(),
                        8,
                        () -> element(body.choices.among(arrays), body.choices.among(ints))));
        body.code.mark(skip);
    }

    private void division(Local divisor) {
        Type type = divisor.type();
        body.load(divisor);
        if (type.equals(Type.LONG_TYPE)) {
            body.code.lconst(0);
            body.code.lcmp();
        }
        body.code.ifeq(skip);
        body.expressions.push(type, 0);
        body.load(divisor);
        body.code.visitInsn(type.getOpcode(body.choices.among(Opcodes.IDIV, Opcodes.IREM)));
        body.observations.consume(type);
    }

    private void dereference(Local reference) {
        body.observations.showContents(reference.type(), () -> body.load(reference));
    }

    private void cast(Local object) {
        body.load(object);
        body.code.instanceOf(Types.DERIVED);
        body.code.ifeq(skip);
        body.observations.showContents(Types.DERIVED, () -> {
            body.load(object);
            body.code.checkcast(Types.DERIVED);
        });
    }

    private void element(Local array, Local index) {
        body.load(index);
        body.code.iflt(skip);
        body.load(index);
        body.load(array);
        body.code.arraylength();
        body.code.ificmpge(skip);
        body.load(array);
        body.load(index);
        body.code.aload(Types.componentOf(array.type()));
        body.observations.consume(Types.componentOf(array.type()));
    }
}
