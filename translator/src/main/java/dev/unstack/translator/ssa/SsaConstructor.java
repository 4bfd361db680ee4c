package dev.unstack.translator.ssa;

import dev.unstack.translator.ir.Function;

/** A way to put functions into SSA form. A plug-in jar offers one as a {@link java.util.ServiceLoader} provider. */
public interface SsaConstructor {
    /**
     * Adds block parameters and their arguments, and replaces each read of a mutable variable with the definition that
     * reaches it. It adds and removes no block, edge or instruction.
     *
     * <p>Every read follows a write on every path. A block with handlers has one predecessor, so it needs no parameter,
     * and its handler edges carry what the variables hold at its start.
     */
    void construct(Function function);
}
