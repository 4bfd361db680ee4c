package dev.unstack.regvm.patch;

import org.jspecify.annotations.Nullable;

/** One call of a patched method, as a hook sees it. Primitives are boxed, and must keep their exact type. */
public final class Invocation {
    static final int RECEIVER = 0;
    static final int RESULT = 1;
    static final int FIRST_ARGUMENT = 2;

    private final @Nullable Object[] values;
    private boolean answered;

    Invocation(@Nullable Object[] values) {
        this.values = values;
    }

    /** The object that was called. It is null in a static method, and before a constructor. */
    public @Nullable Object receiver() {
        return values[RECEIVER];
    }

    public int argumentCount() {
        return values.length - FIRST_ARGUMENT;
    }

    /** An argument, counted from zero without the receiver. */
    public @Nullable Object argument(int index) {
        return values[FIRST_ARGUMENT + index];
    }

    public void setArgument(int index, @Nullable Object value) {
        values[FIRST_ARGUMENT + index] = value;
    }

    /** What the body has returned. */
    public @Nullable Object result() {
        return values[RESULT];
    }

    /** Makes the method return this value once the hook has ended. A void method takes null. */
    public void returns(@Nullable Object result) {
        values[RESULT] = result;
        answered = true;
    }

    boolean isAnswered() {
        return answered;
    }
}
