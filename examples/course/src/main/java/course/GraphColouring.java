package course;

import dev.unstack.translator.allocate.Allocation;
import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.allocate.SpillEverything;
import dev.unstack.translator.ir.Function;

/**
 * Assignment 7. Give each of {@code function.variables()} a place, so that few spills are executed. Places from {@code
 * registers} up are spill slots. Return {@code Allocation.of(function, places)}.
 *
 * <p>A result needs another place than all that is live after it, which {@code Liveness} tells. A block's parameters,
 * and its {@code catch}, need other places than each other and than all that is live at its start.
 *
 * <p>The method's parameters arrive in fixed places: call {@code Spilling.copyParameters} first. {@code Spilling.spill}
 * adds the moves for variables that get no register. Those moves need registers too, so colour again.
 */
public final class GraphColouring implements Allocator {
    @Override
    public Allocation allocate(Function function, int registers) {
        // Your allocator goes here. This one is right, and is what you are scored against.
        return new SpillEverything().allocate(function, registers);
    }
}
