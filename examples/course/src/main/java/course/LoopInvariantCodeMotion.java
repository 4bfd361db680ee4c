package course;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;

/**
 * Assignment 5. Move what a loop computes afresh, but always alike, to a block before the loop.
 *
 * <p>{@code context.loops().innermostFirst()} lists the loops. Give each a preheader with {@code
 * function.newBlockAfter}, {@code edge.redirect} and {@code block.jump}; {@code preheader.append} then moves an
 * instruction there. A loop may run no times at all, an exception may enter one, and a loop does not contain a block
 * that was made after {@code context.loops()} was called.
 */
public final class LoopInvariantCodeMotion implements Pass {
    @Override
    public String name() {
        return "course-licm";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        // Your pass goes here. Return whether it changed anything.
        return false;
    }
}
