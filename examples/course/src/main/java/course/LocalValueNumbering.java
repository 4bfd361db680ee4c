package course;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;

/**
 * Assignment 3. Within each block, compute a pure expression once and reuse its result.
 *
 * <p>Walk {@code function.blocks()} and {@code block.instructions()}. Two instructions compute the same if they have
 * the same {@code opcode()} and equal {@code operands()}; {@code replaceWith} puts one in the place of the other. Ask
 * {@code isPure()} first, and see what {@code opcode().isCommutative()} lets you find.
 */
public final class LocalValueNumbering implements Pass {
    @Override
    public String name() {
        return "course-lvn";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        // Your pass goes here. Return whether it changed anything.
        return false;
    }
}
