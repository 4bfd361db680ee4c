package dev.unstack.translator.code;

import dev.unstack.translator.analysis.InvalidIrException;
import dev.unstack.translator.classfile.MethodInfo;

/** A method could not be translated: it does not verify, it is past a limit, or a pass is at fault. */
public final class TranslationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The stage that failed. */
    private final String stage;

    /** Reports that a stage of translation failed on a method. */
    public TranslationException(MethodInfo method, String stage, Throwable cause) {
        super("cannot translate " + method + ": in " + stage + ": " + describe(cause), cause);
        this.stage = stage;
    }

    private static String describe(Throwable cause) {
        if (cause instanceof InvalidCodeException) {
            return "invalid code: " + cause.getMessage();
        }
        return cause instanceof InvalidIrException ? "invalid IR: " + cause.getMessage() : cause.toString();
    }

    /** {@return the name of the pass that failed, or else {@code lifting} or {@code code generation}} */
    public String stage() {
        return stage;
    }
}
