package course;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ssa.SsaConstructor;

/**
 * Assignment 2. Put a function with mutable variables into SSA form, with few block parameters.
 *
 * <p>An operand or an argument that is a {@code MutableVariable} reads it. An instruction or a parameter whose {@code
 * assigns()} is not null writes it. {@code Dominators.of(function)} has each block's {@code frontier}, where you {@code
 * addParameter}, and its {@code children}, down which you rename with {@code setOperand} and {@code addArgument}.
 *
 * <p>A handler edge carries what the variables hold at the <em>start</em> of its block. Where a variable has no value
 * yet, pass {@code Literal.zero(type)}. {@code function.pruneParameters()} removes those that nothing needs.
 */
public final class IntoSsa implements SsaConstructor {
    @Override
    public void construct(Function function) {
        // Your code goes here.
    }
}
