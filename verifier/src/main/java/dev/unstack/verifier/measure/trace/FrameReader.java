package dev.unstack.verifier.measure.trace;

import dev.unstack.regvm.execute.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes sense of the untyped slots in the frames of one method on one machine. */
interface FrameReader {
    /** What a frame holds. The parts that its machine lacks are null. */
    record Contents(
            @Nullable List<Step.Slot> locals,
            @Nullable List<Step.Slot> operands,
            @Nullable List<Step.Slot> registers) {
        /** These contents once an instruction has taken slots off the operand stack. */
        Contents popping(int slots) {
            return operands == null
                    ? this
                    : new Contents(locals, operands.subList(0, Math.max(0, operands.size() - slots)), null);
        }
    }

    /** The number under which an instruction is listed. */
    int pc(int index);

    String instruction(int index);

    /** The slots of the operand stack that an instruction hands to a method that it calls. */
    int argumentSlots(int index);

    /**
     * Reads a frame whose instruction is about to run.
     *
     * @param previous the instruction that has just completed in it, or a negative number if none has
     */
    Contents read(Frame frame, int previous);
}
