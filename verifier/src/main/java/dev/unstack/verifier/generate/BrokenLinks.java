package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static dev.unstack.verifier.generate.Types.MISSING;

import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Instructions that verify but fail to link. Their results go unused, so an optimiser is tempted to drop them, and a
 * compiler has to put off the error until they run.
 */
final class BrokenLinks {
    private static final String MAIN = GeneratedProgram.MAIN_CLASS;

    private final Body body;

    BrokenLinks(Body body) {
        this.body = body;
    }

    /** One of them, in a handler that logs the class of the error. */
    void caught() {
        Label end = new Label();
        Label from = body.here();
        body.choices.oneOf(
                option(3, this::toMissingClass), option(3, this::toWrongMember), option(1, this::toWrongReceiver));
        body.code.pop();
        Label to = body.here();
        body.jump(end);
        body.code.visitTryCatchBlock(from, to, body.here(), "java/lang/LinkageError");
        body.observations.see(Types.OBJECT);
        body.code.mark(end);
    }

    private void toMissingClass() {
        body.choices.oneOf(
                option(1, () -> body.code.anew(MISSING)),
                option(1, () -> body.code.tconst(MISSING)),
                option(1, () -> body.code.getstatic(MISSING.getInternalName(), "value", "I")),
                option(1, () -> body.code.invokestatic(MISSING.getInternalName(), "run", "()I", false)),
                option(1, () -> {
                    body.expressions.push(Type.INT_TYPE, 0);
                    body.code.newarray(MISSING);
                }),
                option(2, () -> {
                    // Null passes both tests without the class being loaded.
                    pushAnyReference();
                    body.choices.oneOf(
                            option(1, () -> body.code.instanceOf(MISSING)),
                            option(1, () -> body.code.checkcast(MISSING)));
                }));
    }

    /** A member that is absent, private or final, or static when it should not be. */
    private void toWrongMember() {
        body.choices.oneOf(
                option(1, () -> body.code.getstatic(MAIN, "absent", "I")),
                option(1, () -> body.code.invokestatic(MAIN, "absent", "()I", false)),
                option(1, () -> body.code.invokestatic("java/lang/Object", "hashCode", "()I", false)),
                option(
                        1,
                        () -> body.code.getstatic(
                                "java/lang/String", "serialPersistentFields", "[Ljava/io/ObjectStreamField;")),
                option(1, () -> body.code.anew(Type.getType(Number.class))),
                option(1, () -> {
                    body.code.aconst(null);
                    body.code.invokevirtual(
                            MAIN, GeneratedProgram.ENTRY_METHOD, GeneratedProgram.ENTRY_DESCRIPTOR, false);
                }),
                option(1, () -> {
                    body.code.iconst(1);
                    body.code.dup();
                    body.code.putstatic("java/lang/Integer", "SIZE", "I");
                }));
    }

    /** The verifier lets any object stand for an interface. It lets no array. */
    private void toWrongReceiver() {
        if (body.has(Feature.OBJECTS)) {
            body.expressions.push(Types.BASE, 0);
        } else {
            body.code.tconst(Types.MAIN);
        }
        body.code.invokeinterface("java/util/function/IntSupplier", "getAsInt", "()I");
    }

    private void pushAnyReference() {
        if (body.program.referenceTypes().isEmpty()) {
            body.code.aconst(body.choices.percent(50) ? null : "text");
        } else {
            body.expressions.push(body.references.anyType(), 0);
        }
    }
}
