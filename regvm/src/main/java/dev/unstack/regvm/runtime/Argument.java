package dev.unstack.regvm.runtime;

import org.jspecify.annotations.Nullable;

/**
 * One argument of a call, as a copy between frames. They form a linked list, because HotSpot unrolls a loop over an
 * array, which costs more than it saves on two elements.
 *
 * @param from the caller's slot, counted from a base, or {@link #CONSTANT}
 * @param to the callee's slot
 */
public record Argument(
        int from,
        int to,
        boolean isReference,
        long bits,
        @Nullable Object object,
        @Nullable Argument next) {
    public static final int CONSTANT = -1;

    /** Copies each argument of a list. */
    public static void pass(@Nullable Argument first, long[] primitives, Object[] references, int base, Frame callee) {
        for (Argument argument = first; argument != null; argument = argument.next) {
            int from = argument.from;
            if (argument.isReference) {
                Object value = from == CONSTANT ? argument.object : Slots.reference(references, base + from);
                Slots.setReference(callee.references, argument.to, value);
            } else {
                long value = from == CONSTANT ? argument.bits : Slots.get(primitives, base + from);
                Slots.set(callee.primitives, argument.to, value);
            }
        }
    }
}
