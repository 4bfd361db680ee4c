package dev.unstack.verifier.measure;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts how often each sequence of so many mnemonics ran within a basic block. Sequences overlap. */
final class Sequences {
    private final int length;
    private final Map<String, Long> counts = new HashMap<>();

    /** With a length of 0 nothing is counted. */
    Sequences(int length) {
        this.length = length;
    }

    void add(Code code, MeasuredCode measured, ExecutionCounts executions) {
        if (length == 0) {
            return;
        }
        Deque<String> window = new ArrayDeque<>();
        for (int index = 0; index < code.instructionCount(); index++) {
            if (code.startsBlock(index)) {
                window.clear();
            } else if (window.size() == length) {
                window.removeFirst();
            }
            window.addLast(measured.mnemonic(index));
            // A block is entered only at its start, so a sequence ran as often as its last instruction.
            if (window.size() == length && executions.executed(index) > 0) {
                counts.merge(String.join(" ", window), executions.executed(index), Long::sum);
            }
        }
    }

    /** The commonest first. */
    Map<String, Long> ranked() {
        Map<String, Long> ranked = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEach(entry -> ranked.put(entry.getKey(), entry.getValue()));
        return ranked;
    }
}
