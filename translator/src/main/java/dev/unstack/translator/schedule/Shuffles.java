package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.*;

/** Bytecode's shuffles, by the numbers of slots that they move. They reach at most {@link #REACH} slots down. */
final class Shuffles {
    static final int REACH = 2;

    private Shuffles() {}

    static int pop(int slots) {
        return slots == 1 ? POP : POP2;
    }

    /** Copies the top slots to beneath some more. */
    static int duplicate(int top, int beneath) {
        return (top == 1 ? DUP : DUP2) + beneath;
    }

    /** Makes the top slots change places with those beneath. */
    static int[] exchange(int top, int beneath) {
        if (top == 0 || beneath == 0) {
            return new int[0];
        }
        return top == 1 && beneath == 1 ? new int[] {SWAP} : new int[] {duplicate(top, beneath), pop(top)};
    }
}
