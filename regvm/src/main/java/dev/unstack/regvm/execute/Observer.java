package dev.unstack.regvm.execute;

/** Watches an interpreter. It is called on the guest's threads, and must neither change a frame nor keep one. */
public interface Observer {
    /** A method is about to start. The frame's first slots hold its arguments. */
    default void entered(Frame frame) {}

    /** The instruction {@link Frame#index} is about to run. */
    default void executing(Frame frame) {}

    /** The method has returned. Its result, if any, has replaced slot 0; the other slots are as they were. */
    default void returned(Frame frame) {}

    /** The instruction has ended in an exception. Called for each frame that the exception reaches. */
    default void threw(Frame frame, Throwable exception) {}
}
