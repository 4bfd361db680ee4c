package dev.unstack.verifier.generate;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The program's own exception, which carries an int from where it is thrown to where it is caught. */
final class FailureClass {
    static final String NAME = Types.FAILURE.getInternalName();

    private static final String FIELD = "code";
    private static final String CONSTRUCTOR = "(I)V";

    private FailureClass() {}

    static ClassBuilder generate(Choices choices, Declarations program) {
        ClassBuilder failure = new ClassBuilder(choices, program, Opcodes.ACC_SUPER, Types.FAILURE);
        failure.writer().visitField(Opcodes.ACC_FINAL, FIELD, "I", null, null).visitEnd();
        Body body = failure.open(Opcodes.ACC_PUBLIC, "<init>", Type.getMethodType(CONSTRUCTOR));
        body.code.load(0, Types.FAILURE);
        body.code.invokespecial(ClassBuilder.superclassOf(NAME), "<init>", "()V", false);
        body.code.load(0, Types.FAILURE);
        body.code.load(1, Type.INT_TYPE);
        body.code.putfield(NAME, FIELD, "I");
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
        body.code.getfield(NAME, FIELD, "I");
        body.observations.consume(Type.INT_TYPE);
    }
}
