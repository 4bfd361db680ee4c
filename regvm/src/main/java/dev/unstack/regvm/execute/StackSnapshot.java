package dev.unstack.regvm.execute;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The guest frames of a thread at one moment, from the top. They come in <em>runs</em>: one for each time that the
 * host has entered the interpreter. Taking it only copies where each frame is, so an exception is quick to make.
 */
public final class StackSnapshot {
    public static final StackSnapshot EMPTY = new StackSnapshot(new Operation[0], 0);

    /** The operation of each frame that has one, with null after each run. */
    private final @Nullable Operation[] operations;

    private final int runs;

    private StackSnapshot(@Nullable Operation[] operations, int runs) {
        this.operations = operations;
        this.runs = runs;
    }

    /** The top of a stack, with up to a number of frames. Of another thread it is as exact as a racing read allows. */
    public static StackSnapshot of(@Nullable CallStack stack, int limit) {
        if (stack == null) {
            return EMPTY;
        }
        List<@Nullable Operation> operations = new ArrayList<>();
        int frames = 0;
        for (Frame frame = stack.top; frame.depth > 0 && frames < limit; frame = frame.caller) {
            Operation at = frame.at;
            if (at.index != Operation.PROLOGUE) {
                operations.add(at);
                frames++;
            }
            if (frame.isEntry) {
                operations.add(null);
            }
        }
        return operations.isEmpty() ? EMPTY : new StackSnapshot(operations.toArray(new Operation[0]), stack.entries);
    }

    /** How many runs the whole stack had. */
    public int runs() {
        return runs;
    }

    public int size() {
        return operations.length;
    }

    /** The operation of a frame, or null for the end of a run. */
    public @Nullable Operation get(int index) {
        return operations[index];
    }
}
