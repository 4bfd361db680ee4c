package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Generates {@code Main.run}: it calls the test method on several sets of arguments, and returns the log. */
final class EntryPoint {
    private final Body body;

    EntryPoint(Body body) {
        this.body = body;
    }

    /** Each of the kernels is given as the code that calls it. */
    void generate(Routine test, List<Consumer<Body>> kernels) {
        List<Field> statics =
                body.program.fields().select(field -> field.owner().equals(Types.MAIN));
        Log.open(body.code);
        for (Field field : statics) {
            survive(() -> {
                argument(field.type());
                body.places.access(Opcodes.PUTSTATIC, field);
            });
        }
        kernels.forEach(kernel -> survive(() -> kernel.accept(body)));
        for (int calls = body.choices.between(3, 5); calls > 0; calls--) {
            survive(() -> call(test));
        }
        for (Field field : statics) {
            body.places.access(Opcodes.GETSTATIC, field);
            body.observations.see(field.type());
        }
        Log.pushText(body.code);
        body.finish();
    }

    private void call(Routine test) {
        Type previous = Type.VOID_TYPE;
        for (Type parameter : test.signature().getArgumentTypes()) {
            if (parameter.equals(previous) && !body.isLikeJavac() && body.choices.percent(30)) {
                body.code.visitInsn(parameter.getSize() == 1 ? Opcodes.DUP : Opcodes.DUP2);
            } else {
                argument(parameter);
            }
            previous = parameter;
        }
        body.calls.emit(test);
        body.observations.consume(test.result());
    }

    private void argument(Type type) {
        if (!Types.isReference(type)) {
            body.expressions.constant(type);
        } else if (body.choices.percent(10)) {
            body.code.pushNull(type);
        } else {
            body.references.allocate(type, 0);
        }
    }

    /** Logs the class of whatever a step throws, and goes on. */
    private void survive(Runnable step) {
        Label end = new Label();
        body.startLine();
        Label from = body.here();
        step.run();
        Label to = body.here();
        body.code.goTo(end);
        body.code.visitTryCatchBlock(from, to, body.here(), "java/lang/Throwable");
        body.within(body.context(), () -> {
            Handlers.nameCaught(body);
            body.observations.see(Types.OBJECT);
        });
        body.code.mark(end);
    }
}
