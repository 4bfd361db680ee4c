package dev.unstack.verifier.run;

/** How a program is run: on one of our engines, on a real JVM, or on either after a tool has changed it. */
public sealed interface Contender permits OwnEngine, HostJvm, Transformed {
    /** Its key in a report, such as {@code register}. */
    String key();

    /** A short name, such as {@code register -O2}. */
    String name();

    /** Its name in a sentence, such as "the register VM". */
    String description();
}
