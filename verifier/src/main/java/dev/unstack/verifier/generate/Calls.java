package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Declarations.Routine;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Calls of the program's own finished methods, as far as the method's budget of work allows. */
final class Calls {
    private final Body body;

    Calls(Body body) {
        this.body = body;
    }

    private MutableList<Routine> affordable() {
        return body.program.methods().select(routine -> body.canAfford(routine.cost()));
    }

    boolean arePossible() {
        return affordable().notEmpty();
    }

    boolean canProduce(Type type) {
        return body.program
                .methods()
                .anySatisfy(routine -> Types.fits(routine.result(), type) && body.canAfford(routine.cost()));
    }

    void produce(Type type, int depth) {
        call(body.choices.among(affordable().select(routine -> Types.fits(routine.result(), type))), depth);
    }

    void callAny() {
        Routine routine = body.choices.among(affordable());
        call(routine, 1);
        if (body.choices.percent(25)) {
            body.observations.discard(routine.result());
        } else {
            body.observations.consume(routine.result());
        }
    }

    void call(Routine routine, int depth) {
        if (routine.opcode() != Opcodes.INVOKESTATIC) {
            boolean needsSubclass =
                    routine.owner().equals(Types.DERIVED) || routine.owner().equals(Types.SPECIFIC);
            body.expressions.push(needsSubclass ? Types.DERIVED : Types.BASE, depth);
        }
        invoke(routine, depth);
    }

    /** Pushes the arguments and calls. The receiver, if there is one, is on the stack already. */
    void invoke(Routine routine, int depth) {
        for (Type parameter : routine.signature().getArgumentTypes()) {
            body.expressions.push(parameter.equals(Types.OBJECT) ? Types.BASE : parameter, depth);
        }
        emit(routine);
    }

    void emit(Routine routine) {
        body.spend(routine.cost());
        body.code.visitMethodInsn(
                routine.opcode(),
                routine.owner().getInternalName(),
                routine.name(),
                routine.signature().getDescriptor(),
                Types.isInterface(routine.owner()));
        if (routine.result().equals(Type.BOOLEAN_TYPE)) {
            body.code.booleanToInt();
        }
    }
}
