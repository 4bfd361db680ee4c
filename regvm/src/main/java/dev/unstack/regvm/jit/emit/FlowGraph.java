package dev.unstack.regvm.jit.emit;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The edges between the instructions of register code, those to handlers included. */
final class FlowGraph {
    private final RegisterCode code;
    private final List<List<RegisterHandler>> handlers;
    private final int[] predecessorCounts;
    private final BitSet isLabel = new BitSet();
    private final BitSet isLoopHead = new BitSet();
    private boolean keepsFirstParameter = true;

    /** Makes the graph of code that is entered at an instruction. */
    FlowGraph(RegisterCode code, int entry) {
        this.code = code;
        this.handlers = coveringHandlers(code);
        this.predecessorCounts = new int[size()];
        predecessorCounts[entry]++;
        isLabel.set(entry);
        for (int index = 0; index < size(); index++) {
            Register result = instruction(index).result();
            keepsFirstParameter &= result == null || result.number() != 0 || result.type() != ValueType.REFERENCE;
            for (RegisterHandler handler : handlers(index)) {
                keepsFirstParameter &= handler.register() != 0;
            }
            int[] successors = successors(index);
            for (int i = 0; i < successors.length; i++) {
                predecessorCounts[successors[i]]++;
                if (i > 0 || !instruction(index).fallsThrough()) {
                    isLabel.set(successors[i]);
                }
                if (successors[i] <= index) {
                    isLoopHead.set(successors[i]);
                }
            }
        }
    }

    private static List<List<RegisterHandler>> coveringHandlers(RegisterCode code) {
        List<List<RegisterHandler>> covering =
                new ArrayList<>(Collections.nCopies(code.instructions().size(), List.of()));
        for (RegisterHandler entry : code.handlers()) {
            // Without its range, an entry equals the others that lead to the same handler.
            var handler =
                    new RegisterHandler(0, 0, entry.catchType(), entry.origin(), entry.target(), entry.register());
            for (int index = entry.start(); index < entry.end(); index++) {
                List<RegisterHandler> longer = new ArrayList<>(covering.get(index));
                longer.add(handler);
                covering.set(index, longer);
            }
        }
        return covering;
    }

    static boolean catchesAll(RegisterHandler handler) {
        return handler.catchType() == null || "java/lang/Throwable".equals(handler.catchType());
    }

    int size() {
        return code.instructions().size();
    }

    RegisterInstruction instruction(int index) {
        return code.instructions().get(index);
    }

    /** The handlers that cover an instruction, in the order in which they are tried. It may not be able to throw. */
    List<RegisterHandler> handlers(int index) {
        return handlers.get(index);
    }

    /** The next instruction if it can be reached, then the targets, then the handlers. */
    int[] successors(int index) {
        RegisterInstruction instruction = instruction(index);
        var successors = new IntArrayList(2);
        if (instruction.fallsThrough()) {
            successors.add(index + 1);
        }
        for (int i = 0; i < instruction.targetCount(); i++) {
            successors.add(instruction.target(i));
        }
        for (RegisterHandler handler : instruction.canThrow() ? handlers(index) : List.<RegisterHandler>of()) {
            successors.add(handler.target());
        }
        return successors.toArray();
    }

    int predecessorCount(int index) {
        return predecessorCounts[index];
    }

    /** Whether an instruction is reached other than from the one before it. */
    boolean isLabel(int index) {
        return isLabel.get(index);
    }

    boolean isLoopHead(int index) {
        return isLoopHead.get(index);
    }

    boolean startsBlock(int index) {
        return index == 0 || isLabel(index) || instruction(index - 1).opcode().isTerminator();
    }

    /** Whether no other reference is ever put into register 0, in which {@code this} arrives. */
    boolean keepsFirstParameter() {
        return keepsFirstParameter;
    }

    List<Register> liveBefore(int index) {
        return code.liveBefore(index);
    }

    boolean isLiveBefore(int index, int register) {
        for (Register live : liveBefore(index)) {
            if (live.number() == register) {
                return true;
            }
        }
        return false;
    }

    /** How many of an instruction's operands are this register. */
    int reads(int index, int register) {
        int count = 0;
        RegisterInstruction instruction = instruction(index);
        for (int i = 0; i < instruction.operandCount(); i++) {
            count += instruction.operand(i) instanceof Register read && read.number() == register ? 1 : 0;
        }
        return count;
    }

    boolean writes(int index, int register) {
        Register result = instruction(index).result();
        return result != null && result.number() == register;
    }
}
