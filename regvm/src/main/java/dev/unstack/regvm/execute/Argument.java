package dev.unstack.regvm.execute;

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
    public static void pass(@Nullable Argument first, long[] primitives, Object[] references, long base, Frame callee) {
        for (Argument argument = first; argument != null; argument = argument.next) {
            argument.copy(primitives, references, base, callee);
        }
    }

    private void copy(long[] primitives, Object[] references, long base, Frame callee) {
        if (isReference) {
            copy(references, base, callee.references);
        } else {
            copy(primitives, base, callee.primitives);
        }
    }

    private void copy(Object[] source, long base, Object[] destination) {
        Slots.setReference(destination, to, from == CONSTANT ? object : Slots.reference(source, base + from));
    }

    private void copy(long[] source, long base, long[] destination) {
        Slots.set(destination, to, from == CONSTANT ? bits : Slots.get(source, base + from));
    }
}
