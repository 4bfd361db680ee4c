package dev.unstack.translator.lift;

import dev.unstack.translator.ir.Function;

/**
 * A function lifted naively: every load, store and stack shuffle is a {@code move}, and every variable stays in the
 * JVM slot where the bytecode had it. Stack slots are numbered after the locals.
 */
public record SlotForm(Function function, int[] slotById) {}
