package dev.unstack.verifier.run;

/** How a program is run: on one of our engines, or on a real JVM. */
public sealed interface Contender permits OwnEngine, HostJvm {
    /** Its key in a report, such as {@code register}. */
    String key();

    /** A short name, such as {@code register -O2}. */
    String name();

    /** Its name in a sentence, such as "the register VM". */
    String description();
}
