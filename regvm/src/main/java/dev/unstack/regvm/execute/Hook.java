package dev.unstack.regvm.execute;

/** What a probe does outside the dispatch loop. */
public interface Hook {
    /**
     * Runs with the frame at the probe.
     *
     * @return {@link Signal#NEXT} once it has moved the frame on, or {@link Signal#RETURNED} if it ran the method to
     *     its end and left the result in slot 0
     */
    Signal run(Frame frame) throws Throwable;
}
