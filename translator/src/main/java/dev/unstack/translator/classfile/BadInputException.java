package dev.unstack.translator.classfile;

/** The user's input cannot be used. The message names the file and the cause, and is all they see. */
public class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
