package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/**
 * The bytecode that an instruction came from. Stack traces, profiles and the resolution of names all go by it.
 *
 * @param method the method that holds the bytecode
 * @param offset its offset in that method, or {@link #ENTRY}
 * @param line its source line, or -1 if that is unknown
 * @param caller the call through which the method was inlined, or null if it was not
 */
public record Origin(
        MethodInfo method, int offset, int line, @Nullable Origin caller) {
    /**
     * The offset of an instruction that also makes the null check of an inlined call. Its names resolve in the inlined
     * method's class, but if it throws, that method has not been entered yet.
     */
    public static final int ENTRY = -1;

    /** {@return where a stack trace shows this origin to be: here, or at the call if this is an {@link #ENTRY}} */
    public Origin inTrace() {
        return offset == ENTRY && caller != null ? caller : this;
    }

    /** {@return this origin as it is once its outermost method has been inlined at a call} */
    public Origin inlinedAt(Origin call) {
        return new Origin(method, offset, line, caller == null ? call : caller.inlinedAt(call));
    }

    /** {@return the number of inlined calls around this origin} */
    public int depth() {
        return caller == null ? 0 : caller.depth() + 1;
    }
}
