package dev.unstack.translator.code;

/** Register code was refused: it breaks a rule of its machine, or reads a register that holds the wrong value. */
public final class InvalidCodeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    InvalidCodeException(RegisterCode code, int index, String fault) {
        super("instruction " + index + " (" + RegisterText.of(code, index) + "): " + fault);
    }
}
