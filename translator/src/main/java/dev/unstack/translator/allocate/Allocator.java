package dev.unstack.translator.allocate;

import dev.unstack.translator.ir.Function;

/**
 * Allocates for a machine with a fixed number of registers. Nothing that an allocator does is trusted: the code that
 * comes of it is checked against the machine's rules, and then symbolically against the function.
 */
public interface Allocator {
    /**
     * {@return a place for each variable} The places from {@code registers} up are spill slots, which only a move or an
     * argument list may name. To get values into and out of them, add {@code move} instructions to the function.
     *
     * @param registers how many registers the machine has, at least 4
     */
    Allocation allocate(Function function, int registers);
}
