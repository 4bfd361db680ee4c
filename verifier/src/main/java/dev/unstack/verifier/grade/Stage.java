package dev.unstack.verifier.grade;

/** The part of a compiler that an assignment asks for. A submission offers it as a service provider. */
public enum Stage {
    /** A {@link dev.unstack.translator.FrontEnd}, scored by executed instructions against javac's bytecode. */
    FRONT_END("front-end"),

    /**
     * A {@link dev.unstack.translator.ssa.SsaConstructor}, scored by block parameters against one for each variable at
     * each join.
     */
    SSA("ssa"),

    /** One {@link dev.unstack.translator.pass.Pass} or more, scored by executed instructions against {@code -O1}. */
    PASSES("passes"),

    /** An {@link dev.unstack.translator.allocate.Allocator}, scored by executed spills against spilling everything. */
    ALLOCATOR("allocator");

    private final String word;

    Stage(String word) {
        this.word = word;
    }

    /** {@return the name on the command line and in reports} */
    @Override
    public String toString() {
        return word;
    }
}
