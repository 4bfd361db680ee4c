package dev.unstack.verifier.trial;

/** Something that runs programs. Each run starts with freshly loaded classes, and threads may share a machine. */
public interface Machine {
    /** The name of the real JVM, wherever it runs. */
    String JAVA = "java";

    /** A short name, such as {@code register -O2}. */
    String name();

    /** Runs a program. A failure of the machine is a result like any other. */
    Result run(Subject subject, Budget budget);
}
