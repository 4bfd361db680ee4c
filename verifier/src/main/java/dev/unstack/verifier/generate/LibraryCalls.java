package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Calls into the JDK, which cross from guest to host code, and through {@code invokedynamic} back again. */
final class LibraryCalls {
    /** Linking a call site costs as much time as a great deal of ordinary code. */
    private static final int LINKING_COST = 300;

    private static final Handle LAMBDA_FACTORY =
            bootstrap("LambdaMetafactory", "metafactory", MethodType.class, MethodHandle.class, MethodType.class);
    private static final Handle CONCAT_FACTORY =
            bootstrap("StringConcatFactory", "makeConcatWithConstants", String.class, Object[].class);

    /** The last holds a character beyond Latin-1, for which the JDK stores a string in another way. */
    private static final List<String> TEXTS = List.of("", "Aa", "BB", "stack and register", "5 \u20AC each");

    private final Body body;

    LibraryCalls(Body body) {
        this.body = body;
    }

    private static Handle bootstrap(String owner, String name, Class<?>... staticArguments) {
        String descriptor = MethodType.methodType(
                        CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
                .appendParameterTypes(staticArguments)
                .toMethodDescriptorString();
        return new Handle(Opcodes.H_INVOKESTATIC, "java/lang/invoke/" + owner, name, descriptor, false);
    }

    void produce(Type type, int depth) {
        if (body.choices.percent(20)) {
            body.expressions.push(type, depth);
            boxAndUnbox(type);
            return;
        }
        Routine routine = body.choices.among(PureMethods.returning(type, body.program.release()));
        if (routine.opcode() == Opcodes.INVOKEVIRTUAL) {
            pushText();
        }
        for (Type parameter : routine.signature().getArgumentTypes()) {
            if (Types.isReference(parameter)) {
                pushText();
            } else {
                body.expressions.push(parameter, body.choices.between(0, depth));
            }
        }
        body.calls.emit(routine);
    }

    private void pushText() {
        if (body.takesRisk() && body.choices.percent(30)) {
            body.code.pushNull(Types.STRING);
        } else {
            body.code.aconst(body.choices.among(TEXTS));
        }
    }

    private void boxAndUnbox(Type type) {
        Type box = Type.getObjectType("java/lang/" + (type.equals(Type.INT_TYPE) ? "Integer" : capitalised(type)));
        body.code.invokestatic(box.getInternalName(), "valueOf", Type.getMethodDescriptor(box, type), false);
        String owner = body.choices.percent(50) ? box.getInternalName() : "java/lang/Number";
        body.code.invokevirtual(owner, type.getClassName() + "Value", Type.getMethodDescriptor(type), false);
    }

    private static String capitalised(Type primitive) {
        String name = primitive.getClassName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** A write to the heap that the translator cannot see. */
    void copyElement(Type array) {
        for (int end = 0; end < 2; end++) {
            body.expressions.push(array, 0);
            body.code.iconst(body.choices.below(References.SAFE_LENGTH));
        }
        body.code.iconst(1);
        body.code.invokestatic("java/lang/System", "arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", false);
    }

    boolean canLink() {
        return body.program.lambdaBodies().notEmpty() && body.canAfford(LINKING_COST);
    }

    void dynamicCall() {
        body.spend(LINKING_COST);
        body.choices.oneOf(option(3, this::lambda), option(body.program.release() >= 9, 1, this::concatenation));
    }

    /** The last parameter of a lambda's body is its argument, and the others are captured. */
    private void lambda() {
        Routine target = body.choices.among(body.program.lambdaBodies());
        Type[] parameters = target.signature().getArgumentTypes();
        Type[] captured = Arrays.copyOf(parameters, parameters.length - 1);
        Type type = target.result();
        Type operator = Type.getObjectType("java/util/function/" + capitalised(type) + "UnaryOperator");
        String method = "applyAs" + capitalised(type);
        Type signature = Type.getMethodType(type, type);
        List<Local> values = new ArrayList<>();
        for (Type each : captured) {
            body.expressions.push(each, 1);
            values.add(body.define(each, false));
        }
        values.forEach(body::load);
        Routine implementer = body.isLikeJavac() && captured.length > 0 ? lambdaCalling(target) : target;
        Handle implementation = new Handle(
                Opcodes.H_INVOKESTATIC,
                implementer.owner().getInternalName(),
                implementer.name(),
                target.signature().getDescriptor(),
                false);
        String factory = Type.getMethodDescriptor(operator, captured);
        body.code.visitInvokeDynamicInsn(method, factory, LAMBDA_FACTORY, signature, implementation, signature);
        body.expressions.push(type, 1);
        body.spend(target.cost());
        body.code.invokeinterface(operator.getInternalName(), method, signature.getDescriptor());
        body.observations.consume(type);
    }

    /** In Java only a lambda can capture, and javac makes a synthetic method of each. */
    private Routine lambdaCalling(Routine target) {
        int flags = ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC;
        return body.owner.forwarder(flags, "lambda$test$", target.signature(), lambda -> lambda.calls.emit(target));
    }

    private void concatenation() {
        body.expressions.push(Type.INT_TYPE, 1);
        body.expressions.push(Type.LONG_TYPE, 1);
        body.code.visitInvokeDynamicInsn("concat", "(IJ)Ljava/lang/String;", CONCAT_FACTORY, "\1:\1");
        body.observations.see(Types.STRING);
    }
}
