package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Declarations.Field;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The program's own exception, which carries an int from where it is thrown to where it is caught. */
final class FailureClass {
    static final String NAME = Types.FAILURE.getInternalName();

    private static final Field CODE = new Field(Types.FAILURE, "code", Type.INT_TYPE, false);
    private static final String CONSTRUCTOR = "(I)V";

    private FailureClass() {}

    static ClassBuilder generate(Choices choices, Declarations program) {
        ClassBuilder failure = new ClassBuilder(choices, program, Opcodes.ACC_SUPER, Types.FAILURE);
        failure.declare(Opcodes.ACC_FINAL, CODE);
        Body body = failure.open(Opcodes.ACC_PUBLIC, "<init>", Type.getMethodType(CONSTRUCTOR));
        body.callSuperConstructor();
        body.initialise(CODE, 1);
        body.finish();
        return failure;
    }

    static void pushNew(Body body) {
        body.code.anew(Types.FAILURE);
        body.code.dup();
        body.statements.without(() -> body.expressions.push(Type.INT_TYPE, 0));
        body.code.invokespecial(NAME, "<init>", CONSTRUCTOR, false);
    }

    /** Pops an instance, and makes its int part of the result. */
    static void consume(Body body) {
        body.places.access(Opcodes.GETFIELD, CODE);
        body.observations.consume(Type.INT_TYPE);
    }
}
