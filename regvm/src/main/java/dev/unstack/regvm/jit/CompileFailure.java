package dev.unstack.regvm.jit;

import dev.unstack.regvm.jit.emit.NotCompilableException;
import dev.unstack.translator.classfile.MethodInfo;

/** A method that stays interpreted because it could not be compiled. */
public record CompileFailure(MethodInfo method, Throwable cause) {
    /** Whether this is a fault of ours or of a pass, and not one of the compiler's stated limits. */
    public boolean isFault() {
        return !(cause instanceof NotCompilableException);
    }
}
