package dev.unstack.verifier.run.conditions;

/** Something that an outcome can depend on, and that no specification fixes. */
public enum Cause {
    CLOCK("the clock"),
    IDENTITY("identity hash codes"),
    RANDOM("random numbers"),
    REFLECTION("the order in which reflection lists members"),
    SET_ORDER("the order of Set.of and Map.of"),
    THREAD_IDS("thread ids"),
    JVM_THREADS("the JVM's own threads"),
    PROCESS_ID("the process id"),
    JVM_FIGURES("the JVM's figures about itself"),
    JVM_MESSAGES("the text of the JVM's own errors"),
    NAMES("the names of classes that the JVM makes"),
    RACE("a race between threads"),
    SECURE_RANDOM("secure random numbers, as in UUIDs and the names of temporary files"),
    STACK("the depth of the stack"),
    HEAP("the size of the heap"),
    COLLECTION("when the garbage collector frees an object"),
    OUTSIDE("something outside the program, such as a file's time, another process or the network");

    private final String description;

    Cause(String description) {
        this.description = description;
    }

    /** Completes "it depends on". */
    public String description() {
        return description;
    }
}
