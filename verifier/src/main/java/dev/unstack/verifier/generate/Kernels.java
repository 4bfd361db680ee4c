package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.unstack.verifier.generate.Declarations.Routine;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Small methods of pure computation that are called on many inputs. A mistake in arithmetic often shows for one value
 * only. Running code costs far less than loading and compiling it, so each shape is tried on all the likely values.
 */
final class Kernels {
    private static final int CALLS = 30;
    /** HotSpot compiles a method with C2 after 5,000 calls from code that C1 has compiled. */
    private static final int HOT_CALLS = 7000;
    /** It replaces a running loop after 60,000 rounds, and again with C2 after 40,000 more. */
    private static final int HOT_ROUNDS_PER_CALL = 16;

    private final Choices choices;
    private final Declarations program;
    private final ClassBuilder owner;
    private final Type type;

    Kernels(Choices choices, Declarations program, ClassBuilder owner) {
        this.choices = choices;
        this.program = program;
        this.owner = owner;
        type = choices.among(program.numericTypes());
    }

    /** Generates a kernel, and returns the code that calls it on each set of inputs. */
    Consumer<Body> sweep() {
        Routine kernel = kernel("kernel", Type.VOID_TYPE, choices.between(5, 9));
        MutableList<Number> inputs = program.landmarks().inputs(type);
        MutableList<Number> ints = program.landmarks().inputs(Type.INT_TYPE);
        return body -> {
            for (int call = 0; call < CALLS; call++) {
                Number first = inputs.get(call % inputs.size());
                body.code.push(type, first);
                body.code.push(type, choices.percent(15) ? first : choices.among(inputs));
                body.code.push(Type.INT_TYPE, choices.percent(50) ? choices.below(10) : choices.among(ints));
                body.calls.emit(kernel);
            }
        };
    }

    /** Generates a method that loops long enough for a JVM to compile both it and its kernel, and returns its call. */
    Consumer<Body> hotLoop() {
        Routine kernel = kernel("warm", Type.LONG_TYPE, choices.between(1, 2));
        Routine hot = new Routine(INVOKESTATIC, owner.type(), "hot", Type.getMethodType(Type.LONG_TYPE, type), 1);
        Body body = open(hot);
        Formula zero = new Constant(Type.INT_TYPE, 0);
        new Loops(body).over(Counting.upwards(zero, 1, new Constant(Type.INT_TYPE, HOT_CALLS)), 1, call -> {
            // Small numbers come first, so a profile is taken before the branches for large ones are.
            Atom.of(call).apply(Opcodes.IMUL, Atom.of(call)).pushAs(type, body);
            Formulas.ofAnyVariable(body).tempting().pushAs(type, body);
            body.load(call);
            body.calls.emit(kernel);
            body.observations.consume(Type.LONG_TYPE);
            Counting inner = Counting.upwards(zero, 1, new Constant(Type.INT_TYPE, HOT_ROUNDS_PER_CALL));
            new Loops(body)
                    .over(
                            inner,
                            1,
                            round -> new Formulas(body, Atom.of(round))
                                    .tempting()
                                    .show(body));
        });
        finish(body);
        return caller -> {
            caller.expressions.constant(type);
            caller.calls.emit(hot);
            caller.observations.see(Type.LONG_TYPE);
        };
    }

    private Routine kernel(String name, Type result, int size) {
        Routine kernel =
                new Routine(INVOKESTATIC, owner.type(), name, Type.getMethodType(result, type, type, Type.INT_TYPE), 1);
        Body body = open(kernel);
        body.statements.fill(size);
        finish(body);
        return kernel;
    }

    /** A method that is to get hot logs nothing, and returns its checksums. */
    private Body open(Routine routine) {
        Body body = owner.open(ACC_PUBLIC | ACC_STATIC, routine.name(), routine.signature());
        boolean isHot = routine.result().equals(Type.LONG_TYPE);
        body.becomeKernel(type, isHot);
        for (Type parameter : routine.signature().getArgumentTypes()) {
            body.declare(parameter, true);
        }
        body.observations.startChecksums(
                isHot || type.getSize() == 2 ? List.of(Type.INT_TYPE, Type.LONG_TYPE) : List.of(Type.INT_TYPE));
        return body;
    }

    private static void finish(Body body) {
        body.startLine();
        if (body.isHot()) {
            body.observations.pushChecksums();
        } else {
            body.observations.showChecksums();
        }
        body.finish();
    }
}
