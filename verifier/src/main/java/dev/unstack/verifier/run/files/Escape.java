package dev.unstack.verifier.run.files;

/** Something that a run can use, and that no view covers. */
public enum Escape {
    PROCESS("a child process"),
    CONNECTION("a connection"),
    NATIVE_CODE("native code");

    private final String description;

    Escape(String description) {
        this.description = description;
    }

    /** Words that can follow "the program uses". */
    public String description() {
        return description;
    }
}
