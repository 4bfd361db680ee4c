package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Producer;
import dev.unstack.verifier.generate.Declarations.Routine;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** An inner class of {@code Base}, whose method works on the instance that encloses it. */
final class InnerClass {
    private static final Field OUTER = new Field(Types.INNER, "this$0", Types.BASE, false);
    private static final Routine CONSTRUCTOR =
            new Routine(INVOKESPECIAL, Types.INNER, "<init>", Type.getMethodType(Type.VOID_TYPE, Types.BASE), 1);

    private InnerClass() {}

    static ClassBuilder generate(Choices choices, Declarations program) {
        ClassBuilder inner = new ClassBuilder(choices, program, ACC_SUPER, Types.INNER);
        inner.declare(ACC_FINAL | ACC_SYNTHETIC, OUTER);
        Body constructor = inner.open(ACC_PUBLIC, "<init>", CONSTRUCTOR.signature());
        constructor.initialise(OUTER, 1);
        constructor.callSuperConstructor();
        constructor.finish();

        Type type = choices.among(program.numericTypes());
        Type signature = Type.getMethodType(type, type);
        int cost = inner.method(0, "reach", signature, choices.between(1, 2), body -> {
            body.code.load(0, Types.INNER);
            body.places.access(Opcodes.GETFIELD, OUTER);
            body.define(Types.BASE, false);
        });
        Routine reach = new Routine(INVOKEVIRTUAL, Types.INNER, "reach", signature, cost);
        program.producers().add(new Producer(type, (body, depth) -> call(body, reach, depth)));
        return inner;
    }

    private static void call(Body body, Routine reach, int depth) {
        if (!body.canAfford(reach.cost())) {
            body.expressions.push(reach.result(), depth);
            return;
        }
        body.code.anew(Types.INNER);
        body.code.dup();
        body.statements.without(() -> body.expressions.push(Types.BASE, 0));
        // javac checks the enclosing instance for null, in a way that depends on the release.
        body.code.dup();
        if (body.program.release() >= 9) {
            body.code.invokestatic(
                    "java/util/Objects", "requireNonNull", "(Ljava/lang/Object;)Ljava/lang/Object;", false);
        } else {
            body.code.invokevirtual("java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        }
        body.code.pop();
        body.calls.emit(CONSTRUCTOR);
        body.calls.invoke(reach, depth);
    }
}
