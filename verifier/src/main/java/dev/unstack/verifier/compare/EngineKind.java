package dev.unstack.verifier.compare;

/** The voices of a comparison. */
public enum EngineKind {
    /** The reference interpreter. */
    STACK("stack", "the stack interpreter"),
    /** The register interpreter. */
    REGISTER("register", "the register VM"),
    /** The register VM with its compiler. */
    JIT("jit", "the JIT"),
    /** The real JVM. */
    HOST("host", "java");

    private final String key;
    private final String description;

    EngineKind(String key, String description) {
        this.key = key;
        this.description = description;
    }

    /** The name in JSON. */
    public String key() {
        return key;
    }

    /** The name in a sentence. */
    public String description() {
        return description;
    }
}
