package dev.unstack.verifier.run;

/** How a run ended, and what the detail of its {@link Outcome} then is. */
public enum Ending {
    /** The method returned. There is no detail. */
    RETURNED,
    /** The method threw. The detail is the exception's class. */
    THREW,
    /** The program ended. The detail is its exit status. */
    EXITED,
    /** The main class could not be loaded or has no {@code main}. The detail says which. */
    NOT_STARTED,
    /** The contender itself failed. The detail says how and where. */
    FAILED,
    /** The run used up its steps. The detail is their number. */
    OUT_OF_STEPS,
    /** The run used up its time. The detail is that time. Within a process it may go on, as no thread can be killed. */
    OUT_OF_TIME,
    /** The run says nothing of the contender. The detail is the reason. */
    UNSUPPORTED
}
