package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.Bytecode;
import java.util.Arrays;
import java.util.List;

/** Finds the handlers that cover an offset. The table is searched once for each stretch of code with one answer. */
final class CoveringHandlers {
    private final int[] starts;
    private final int[] ends;
    private final int[] found;

    private int[] answer = {};
    private int stretchStart;
    private int stretchEnd;

    CoveringHandlers(List<Bytecode.Handler> handlers) {
        starts = new int[handlers.size()];
        ends = new int[handlers.size()];
        found = new int[handlers.size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = handlers.get(i).start();
            ends[i] = handlers.get(i).end();
        }
    }

    /** Positions in the exception table, in order. */
    int[] at(int offset) {
        if (offset < stretchStart || offset >= stretchEnd) {
            search(offset);
        }
        return answer;
    }

    private void search(int offset) {
        int end = Integer.MAX_VALUE;
        int count = 0;
        for (int i = 0; i < starts.length; i++) {
            if (offset < starts[i]) {
                end = Math.min(end, starts[i]);
            } else if (offset < ends[i]) {
                end = Math.min(end, ends[i]);
                found[count++] = i;
            }
        }
        stretchStart = offset;
        stretchEnd = end;
        answer = Arrays.copyOf(found, count);
    }
}
