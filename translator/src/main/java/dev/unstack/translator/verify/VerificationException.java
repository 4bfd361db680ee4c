package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.BadInputException;

/** A method that is not type-safe. A running program sees it as a {@link VerifyError}. */
public final class VerificationException extends BadInputException {
    private static final long serialVersionUID = 1L;

    private final boolean isFormatFault;

    VerificationException(String message, boolean isFormatFault) {
        super(message);
        this.isFormatFault = isFormatFault;
    }

    /** The error that a running program sees. HotSpot counts a garbled table as a format error. */
    public LinkageError toError() {
        return isFormatFault ? new ClassFormatError(getMessage()) : new VerifyError(getMessage());
    }
}
