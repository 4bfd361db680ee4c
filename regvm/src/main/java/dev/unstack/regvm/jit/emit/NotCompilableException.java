package dev.unstack.regvm.jit.emit;

/** Code that is beyond a stated limit of the compiler. The interpreter can run it. */
public final class NotCompilableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotCompilableException(String reason) {
        super(reason, null, false, false);
    }
}
