package dev.unstack.verifier.measure.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One executed instruction, with its frame as it stands afterwards. The names of the components are the keys of
 * {@code trace --json}.
 *
 * @param frame a number for this activation of the method, which tells apart the frames of a recursion
 * @param depth the number of guest frames on the thread's stack
 * @param calls the innermost part of the call stack, this instruction first
 * @param method the method whose frame this is
 * @param pc the instruction's bytecode offset, or its index in the register code
 * @param event what the frame cannot show: a call that is under way, a return or a throw
 * @param locals the local slots; null on the register machine
 * @param operands the operand stack from the bottom; null on the register machine
 * @param registers the registers; null on the stack machine
 * @param resumesWith after a return or a throw, the operand stack of the frame that goes on; otherwise null
 */
public record Step(
        String thread,
        long frame,
        int depth,
        List<Call> calls,
        String method,
        int pc,
        String instruction,
        @Nullable String event,
        @Nullable List<Slot> locals,
        @Nullable List<Slot> operands,
        @Nullable List<Slot> registers,
        @Nullable List<Slot> resumesWith) {
    /** Keeps the size of a step independent of how deep a recursion goes. */
    public static final int MAX_CALLS = 16;

    Step resumingWith(@Nullable List<Slot> stack) {
        return new Step(
                thread, frame, depth, calls, method, pc, instruction, event, locals, operands, registers, stack);
    }

    /**
     * A place in the bytecode that a thread is at.
     *
     * @param line the source line, or null if that is unknown
     * @param inlined whether the method has no frame of its own, but runs in that of its caller
     */
    public record Call(String method, int offset, @Nullable Integer line, boolean inlined) {
        /** The method without its package and its descriptor. */
        public String briefName() {
            String name = method.substring(0, method.indexOf('('));
            return name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1);
        }
    }

    /**
     * A local slot, a slot of the operand stack, or a register. One that holds nothing usable has only its index.
     *
     * @param place what listings call a register, such as {@code r2} or {@code acc}; null on a stack machine
     * @param name the source variable that it holds
     * @param type {@code int}, {@code long}, {@code float}, {@code double}, {@code ref}, {@code address}, or {@link
     *     #SECOND_HALF}, which has no value of its own
     */
    public record Slot(
            int index,
            @Nullable String place,
            @Nullable String name,
            @Nullable String type,
            @Nullable String value) {
        /** The type of the upper slot of a {@code long} or a {@code double}. */
        public static final String SECOND_HALF = "second half";

        Slot(int index, @Nullable String name, @Nullable String type, @Nullable String value) {
            this(index, null, name, type, value);
        }

        Slot at(String newPlace) {
            return new Slot(index, newPlace, name, type, value);
        }

        static Slot empty(int index) {
            return new Slot(index, null, null, null);
        }
    }
}
