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
        if (byFirstPart[first.plainOpcode].length == 0) {
            return first.plainOpcode;
        }
        int[] opcodes = new int[longest];
        Operation part = first;
        for (int i = 0; i < longest; i++, part = part.next) {
            opcodes[i] = part.plainOpcode;
        }
        return longestRowFor(opcodes)[0];
    }

    /** How many of some successive operations one dispatch runs. */
    int partsOf(int[] opcodes) {
        return longestRowFor(opcodes).length - 1;
    }

    private int[] longestRowFor(int[] opcodes) {
        int[] best = {opcodes[0], opcodes[0]};
        for (int[] row : byFirstPart[opcodes[0]]) {
            if (row.length > best.length && Arrays.equals(row, 1, row.length, opcodes, 0, row.length - 1)) {
                best = row;
            }
        }
        return best;
    }
}
