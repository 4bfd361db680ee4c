package course;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;

/**
 * Assignment 4. Remove the instructions whose results are not live.
 *
 * <p>{@code Liveness.of(function).liveOut(block)} holds the {@code id()} of each variable that is needed after a block.
 * Walk backwards from {@code block.terminator()} with {@code previous()}, and {@code remove()} what is dead. An unused
 * division still has to throw. One removal can make another possible, in another block.
 */
public final class DeadCodeElimination implements Pass {
    @Override
    public String name() {
        return "course-dce";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        // Your pass goes here. Return whether it changed anything.
        return false;
    }
}
