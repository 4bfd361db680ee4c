package dev.unstack.translator.classfile;

/** The user's input cannot be used. The message names the file and the cause, and is all they see. */
public class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Makes an exception whose message names the input and what is wrong with it. */
    public BadInputException(String message) {
        super(message);
    }

    /** Makes an exception that also keeps the failure behind it. */
    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
