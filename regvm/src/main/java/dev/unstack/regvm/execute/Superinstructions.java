package dev.unstack.regvm.execute;

import java.util.Arrays;

/**
 * The sequences of operations that an engine's loop can run in one dispatch. A superinstruction replaces only the
 * opcode of its first part. The others stay as they are, so a jump into the middle needs no care.
 */
public final class Superinstructions {
    private static final int[][] NONE = {};

    /** For each opcode, the sequences that start with it. */
    private final int[][][] byFirstPart;

    private final int longest;

    /** Each row is the opcode of a superinstruction, and then those of its parts. */
    public Superinstructions(int opcodeCount, int[]... rows) {
        byFirstPart = new int[opcodeCount][][];
        Arrays.fill(byFirstPart, NONE);
        int mostParts = 1;
        for (int[] row : rows) {
            int[][] known = byFirstPart[row[1]];
            int[][] extended = Arrays.copyOf(known, known.length + 1);
            extended[known.length] = row;
            byFirstPart[row[1]] = extended;
            mostParts = Math.max(mostParts, row.length - 1);
        }
        longest = mostParts;
    }

    int longest() {
        return longest;
    }

    /** The opcode that does the most, from this quickened operation on. */
    int startingAt(Operation first) {
        int best = first.plainOpcode;
        int bestLength = 0;
        for (int[] row : byFirstPart[first.plainOpcode]) {
            if (row.length > bestLength && matches(row, first)) {
                best = row[0];
                bestLength = row.length;
            }
        }
        return best;
    }

    private static boolean matches(int[] row, Operation first) {
        Operation part = first;
        for (int i = 2; i < row.length; i++) {
            part = part.next;
            if (part.plainOpcode != row[i]) {
                return false;
            }
        }
        return true;
    }
}
