package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Code that pushes an object or an array. Most come from locals, so that they have aliases and few escape. */
final class References {
    /** Arrays have at least this length, unless their length was left to chance. A power of two. */
    static final int SAFE_LENGTH = 2;

    private final Body body;

    References(Body body) {
        this.body = body;
    }

    void push(Type type, int depth) {
        List<Local> locals = body.places.readableLocals(type);
        boolean deep = depth > 0;
        body.choices.oneOf(
                option(!locals.isEmpty(), 16, () -> body.load(body.choices.among(locals))),
                option(deep || locals.isEmpty(), 8, () -> allocate(type, depth - 1)),
                option(body.takesRisk(), 4, () -> body.code.pushNull(type)),
                option(deep && body.places.inHeap(type), 5, () -> body.places.readHeap(type, depth - 1)),
                option(deep && body.calls.canProduce(type), 4, () -> body.calls.produce(type, depth - 1)),
                option(deep && body.has(Feature.BRANCHES), 3, () -> body.expressions.conditional(type, depth - 1)),
                option(deep, 2, () -> cast(type, depth - 1)),
                option(deep && body.places.inFinalField(type), 4, () -> body.places.readFinalField(type)),
                option(deep && Types.isArray(type), 1, () -> copy(type, depth - 1)));
    }

    /** Pushes a new object or array, or null while no constructor is finished. */
    void allocate(Type type, int depth) {
        if (Types.isArray(type)) {
            allocateArray(type);
            return;
        }
        List<Routine> constructors = body.program.constructors().select(each -> isInstance(each.owner(), type));
        if (constructors.isEmpty()) {
            body.code.pushNull(type);
            return;
        }
        construct(body.choices.among(constructors), depth);
    }

    void construct(Routine constructor, int depth) {
        body.code.anew(constructor.owner());
        body.code.dup();
        // The verifier allows no backward branch while an uninitialised object is on the stack.
        body.statements.without(() -> body.calls.invoke(constructor, depth));
    }

    private static boolean isInstance(Type created, Type wanted) {
        return wanted.equals(Types.BASE) || !created.equals(Types.BASE);
    }

    private void allocateArray(Type type) {
        Type component = Types.componentOf(type);
        boolean isFilled = !Types.isArray(component) && body.choices.percent(35);
        if (isFilled) {
            body.code.iconst(SAFE_LENGTH);
        } else {
            length();
        }
        if (Types.isArray(component)) {
            length();
            body.code.multianewarray(type.getDescriptor(), 2);
            return;
        }
        boolean covariant = component.equals(Types.BASE) && body.has(Feature.SUBCLASSES) && body.choices.percent(30);
        body.code.newarray(covariant ? Types.DERIVED : component);
        for (int index = 0; isFilled && index < SAFE_LENGTH; index++) {
            body.code.dup();
            body.code.iconst(index);
            body.expressions.push(covariant && body.isLikeJavac() ? Types.DERIVED : component, 0);
            body.code.astore(component);
        }
    }

    private void length() {
        if (body.takesRisk()) {
            body.statements.without(() -> body.expressions.push(Type.INT_TYPE, 0));
            body.code.iconst(2 * SAFE_LENGTH);
            body.code.rem(Type.INT_TYPE);
        } else {
            body.code.iconst(SAFE_LENGTH + body.choices.below(2));
        }
    }

    private void cast(Type type, int depth) {
        boolean down = type.equals(Types.DERIVED) && body.choices.percent(50);
        if (body.has(Feature.BRANCHES) && body.choices.percent(25)) {
            mergeWithAnother(type, depth);
        } else {
            push(body.takesRisk() ? anyType() : down ? Types.BASE : type, depth);
        }
        body.code.checkcast(type);
    }

    /** Two paths that may bring unrelated types, so that little is known of the value where they meet. */
    private void mergeWithAnother(Type type, int depth) {
        body.expressions.either(0, () -> push(type, depth), () -> push(anyType(), 0));
    }

    private void copy(Type array, int depth) {
        push(array, depth);
        cloneArray(array);
    }

    void cloneArray(Type array) {
        body.code.invokevirtual(array.getInternalName(), "clone", "()Ljava/lang/Object;", false);
        body.code.checkcast(array);
    }

    Type anyType() {
        return body.choices.among(body.program.referenceTypes());
    }

    /** Pushes an int that tells something about a reference: its length or its class. */
    void property(int depth) {
        Type type = anyType();
        push(type, depth);
        if (Types.isArray(type) && body.choices.percent(75)) {
            body.code.visitInsn(Opcodes.ARRAYLENGTH);
        } else {
            body.code.instanceOf(body.has(Feature.INTERFACES) && body.choices.percent(40) ? Types.SPECIFIC : anyType());
            body.code.booleanToInt();
        }
    }
}
