package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.VerificationType.SECOND_HALF;
import static dev.unstack.translator.verify.VerificationType.TOP;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.Arrays;
import java.util.BitSet;

/** A frame that holds types in place of values, on which the verifier executes a method. */
final class TypeFrame {
    private static final String BAD_OPERAND = "Bad type on operand stack";

    private final Subtyping subtyping;
    private final VerificationType[] locals;
    private final VerificationType[] stack;
    private final BitSet accessed = new BitSet();
    private int localCount;
    private int depth;
    private int localsVersion;
    private boolean thisIsUninitialised;

    /** The frame on entry to the method. */
    TypeFrame(MethodInfo method, Subtyping subtyping) {
        this.subtyping = subtyping;
        this.locals = new VerificationType[method.requireCode().maxLocals()];
        this.stack = new VerificationType[method.requireCode().maxStack()];
        if (!method.isStatic()) {
            thisIsUninitialised = method.isConstructor() && method.owner().superName() != null;
            store(
                    0,
                    thisIsUninitialised
                            ? VerificationType.UNINITIALISED_THIS
                            : VerificationType.reference(method.owner().name()));
        }
        for (VerificationType parameter : VerificationType.parametersOf(method.descriptor())) {
            store(localCount, parameter);
        }
    }

    TypeState snapshot() {
        return new TypeState(Arrays.copyOf(locals, localCount), Arrays.copyOf(stack, depth), thisIsUninitialised);
    }

    void reset(TypeState state) {
        localCount = state.locals.length;
        depth = state.stack.length;
        System.arraycopy(state.locals, 0, locals, 0, localCount);
        System.arraycopy(state.stack, 0, stack, 0, depth);
        thisIsUninitialised = state.thisIsUninitialised;
        accessed.clear();
        localsVersion++;
    }

    boolean thisIsUninitialised() {
        return thisIsUninitialised;
    }

    /** Changes whenever a local may have, so that a handler need not be checked again for every instruction. */
    int localsVersion() {
        return localsVersion;
    }

    /** The slots read or written since the last reset. A subroutine leaves all others as its caller had them. */
    BitSet accessed() {
        return accessed;
    }

    VerificationType local(int slot) {
        return slot < localCount ? locals[slot] : TOP;
    }

    VerificationType load(int slot) {
        VerificationType type = local(slot);
        accessed.set(slot);
        if (type.isWide()) {
            accessed.set(slot + 1);
            return local(slot + 1).equals(SECOND_HALF) ? type : TOP;
        }
        return type;
    }

    void store(int slot, VerificationType type) {
        int end = slot + (type.isWide() ? 2 : 1);
        while (localCount < end) {
            locals[localCount++] = TOP;
        }
        // Overwriting either half of a long or double destroys the other.
        if (slot > 0 && locals[slot - 1].isWide()) {
            locals[slot - 1] = TOP;
        }
        if (local(end).equals(SECOND_HALF)) {
            locals[end] = TOP;
        }
        locals[end - 1] = SECOND_HALF;
        locals[slot] = type;
        accessed.set(slot, end);
        localsVersion++;
    }

    int depth() {
        return depth;
    }

    VerificationType stackSlot(int index) {
        return stack[index];
    }

    void push(VerificationType type) {
        pushSlot(type);
        if (type.isWide()) {
            pushSlot(SECOND_HALF);
        }
    }

    private void pushSlot(VerificationType type) {
        TypeFault.require(depth < stack.length, "Operand stack overflow: max_stack is exceeded");
        stack[depth++] = type;
    }

    /** Pops one value of any type. */
    VerificationType pop() {
        TypeFault.require(depth > 0, "Operand stack underflow");
        VerificationType type = stack[--depth];
        return type.equals(SECOND_HALF) ? stack[--depth] : type;
    }

    /** Pops a value that can be assigned to the given type, and gives its own type. */
    VerificationType pop(VerificationType expected) {
        if (depth == 0) {
            throw TypeFault.mismatch("Operand stack underflow", expected, "an empty stack");
        }
        VerificationType found = pop();
        require(expected, found);
        return found;
    }

    void require(VerificationType expected, VerificationType found) {
        if (!subtyping.isAssignable(found, expected)) {
            throw badOperand(expected, found);
        }
    }

    /** Pops null or an object, which need not be initialised. */
    VerificationType popReference() {
        VerificationType found = pop();
        if (!found.isReference()) {
            throw badOperand("a reference", found);
        }
        return found;
    }

    static TypeFault badOperand(Object expected, VerificationType found) {
        return TypeFault.mismatch(BAD_OPERAND, expected, found);
    }

    /** Moves the top slots about as the pop, dup and swap instructions do, which must not split a value. */
    void shuffle(StackEffects.Shuffle shuffle) {
        TypeFault.require(depth >= shuffle.taken(), "Operand stack underflow");
        requireStartOfValue(depth - shuffle.upper());
        requireStartOfValue(depth - shuffle.taken());
        VerificationType[] taken = Arrays.copyOfRange(stack, depth - shuffle.taken(), depth);
        depth -= taken.length;
        for (int i = 0; i < shuffle.given(); i++) {
            pushSlot(taken[shuffle.source(i)]);
        }
    }

    private void requireStartOfValue(int index) {
        if (stack[index].equals(SECOND_HALF)) {
            throw badOperand("a whole value", SECOND_HALF);
        }
    }

    /** Replaces every copy of an uninitialised object. */
    void replace(VerificationType uninitialised, VerificationType replacement) {
        for (int slot = 0; slot < localCount; slot++) {
            if (locals[slot].equals(uninitialised)) {
                store(slot, replacement);
            }
        }
        for (int index = 0; index < depth; index++) {
            if (stack[index].equals(uninitialised)) {
                stack[index] = replacement;
            }
        }
    }

    void markThisInitialised() {
        thisIsUninitialised = false;
    }
}
