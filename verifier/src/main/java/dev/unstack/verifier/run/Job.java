package dev.unstack.verifier.run;

/**
 * Work that looks inside our engines while they run a program. A job and its result are plain data, so that they can
 * travel to another process and back.
 */
public interface Job<R> {
    /** The engine that it is about. */
    OwnEngine engine();

    R perform(InProcess runner);

    Class<R> resultType();
}
