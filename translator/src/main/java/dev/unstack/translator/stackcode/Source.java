package dev.unstack.translator.stackcode;

import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/**
 * The bytecode that an instruction is, or came from. Its names resolve in that method's class.
 *
 * @param method the method that holds the bytecode
 * @param offset its offset, or a negative number if the instruction fails, if at all, before that method is entered
 * @param line its source line, or -1 if that is unknown
 * @param caller the call through which the method was inlined, or null if it was not
 */
public record Source(
        MethodInfo method, int offset, int line, @Nullable Source caller) {
    /** {@return where a stack trace shows the instruction to be} */
    public Source inTrace() {
        return offset < 0 && caller != null ? caller : this;
    }
}
