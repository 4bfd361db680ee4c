package dev.unstack.regvm.execute;

/** Why an engine has handed over to the {@link Interpreter}. It is about the top frame and its operation. */
public enum Signal {
    /** Nothing is needed: go on with the top frame. */
    NEXT,
    /** The loop has no quick way to do this operation. */
    GENERAL,
    /** The operation failed in the loop with the subject, and has changed nothing. */
    FAILED,
    /** The operation is a probe whose hook is due. */
    HOOK,
    /** The host must carry out the operation's call. The arguments are in the frame above. */
    CALL_HOST,
    /** The method has returned, with its result in slot 0. */
    RETURNED,
    /** The operation throws the subject. */
    THROW,
    /** The operation enters the subject's monitor. */
    LOCK,
    /** The operation leaves the subject's monitor. */
    UNLOCK,
    /** A constructor has reached the subject, its delegating call. The arguments are in the frame above. */
    PAUSE
}
