package dev.unstack.verifier.measure;

/** What is measured on every machine. Tables, JSON and CSV all take their rows from this list. */
public enum Metric {
    INSTRUCTIONS("instructions", "executed instructions"),
    DISPATCHES("dispatches", "dispatches"),
    STATIC_INSTRUCTIONS("staticInstructions", "static instructions"),
    CODE_BYTES("codeBytes", "code bytes"),
    FETCHED_BYTES("fetchedBytes", "bytes fetched"),
    FRAME_READS("frameReads", "frame reads"),
    FRAME_WRITES("frameWrites", "frame writes"),
    ARGUMENT_MOVES("argumentMoves", "argument moves"),
    SPILLS("spills", "moves with a spill slot"),
    HOST_CALLS("hostCalls", "calls into the host"),
    MOVE("move", "move"),
    CONSTANT("constant", "constant"),
    ARITHMETIC("arithmetic", "arithmetic"),
    MEMORY("memory", "memory"),
    BRANCH("branch", "branch"),
    CALL("call", "call");

    private final String key;
    private final String label;

    Metric(String key, String label) {
        this.key = key;
        this.label = label;
    }

    /** The name in JSON and CSV. */
    public String key() {
        return key;
    }

    /** The name for a reader. */
    public String label() {
        return label;
    }

    /** Whether this counts the executed instructions of one kind. Those add up to {@link #INSTRUCTIONS}. */
    public boolean isMix() {
        return compareTo(MOVE) >= 0;
    }

    /** Whether this describes the code, and not a run of it. */
    public boolean isStatic() {
        return this == STATIC_INSTRUCTIONS || this == CODE_BYTES;
    }
}
