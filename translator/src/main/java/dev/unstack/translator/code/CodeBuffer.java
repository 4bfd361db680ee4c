package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Register code in the making: instructions and an exception table whose targets are still labels. */
final class CodeBuffer {
    private final List<RegisterInstruction> instructions = new ArrayList<>();
    private final IntArrayList indexByLabel;
    private final List<RegisterHandler> handlers = new ArrayList<>();
    private List<RegisterHandler> openHandlers = List.of();
    private int openEnd;
    private int registerCount;

    /** The first labels are taken from the start: blocks use their ids. */
    CodeBuffer(int labelCount, int registerCount) {
        this.indexByLabel = IntArrayList.newWithNValues(labelCount, 0);
        this.registerCount = registerCount;
    }

    int size() {
        return instructions.size();
    }

    int newLabel() {
        indexByLabel.add(0);
        return indexByLabel.size() - 1;
    }

    void bind(int label) {
        indexByLabel.set(label, instructions.size());
    }

    void add(RegisterInstruction instruction) {
        instructions.add(instruction);
    }

    void addMoves(List<Move> moves, Origin origin) {
        for (int i = 0; i < moves.size(); i++) {
            Register destination = moves.get(i).destination();

            reserve(destination.number());
            add(RegisterInstruction.move(destination, moves.get(i).source(), origin));
        }
    }

    void addJump(int label, Origin origin) {
        var jump = new RegisterInstruction(Opcode.GOTO, null, new Operand[0], Symbol.NONE, origin);
        jump.targets = new int[] {label};
        add(jump);
    }

    /** Makes sure that the frame has this register. */
    void reserve(int register) {
        registerCount = Math.max(registerCount, register + 1);
    }

    /**
     * Puts the instructions up to here under handlers, whose starts are set. Every stretch that can throw is reported
     * in order, so one with the same handlers as the last just extends their entries.
     */
    void protect(List<RegisterHandler> entries) {
        if (!leadToSamePlaces(entries, openHandlers)) {
            closeHandlers();
            openHandlers = entries;
        }
        openEnd = size();
    }

    private static boolean leadToSamePlaces(List<RegisterHandler> first, List<RegisterHandler> second) {
        boolean same = first.size() == second.size();
        for (int i = 0; same && i < first.size(); i++) {
            same = first.get(i).target() == second.get(i).target()
                    && first.get(i).origin().method() == second.get(i).origin().method()
                    && Objects.equals(first.get(i).catchType(), second.get(i).catchType());
        }
        return same;
    }

    private void closeHandlers() {
        for (RegisterHandler open : openHandlers) {
            handlers.add(open.with(open.start(), openEnd, open.target()));
        }
    }

    RegisterCode finish(MethodInfo method, Addressing addressing) {
        closeHandlers();
        int[] finalIndex = dropJumpsToNext();
        for (int i = 0; i < handlers.size(); i++) {
            RegisterHandler handler = handlers.get(i);
            int target = finalIndex[indexByLabel.get(handler.target())];
            handlers.set(i, handler.with(finalIndex[handler.start()], finalIndex[handler.end()], target));
        }
        for (int i = 0; i < instructions.size(); i++) {
            int[] targets = instructions.get(i).targets;
            for (int t = 0; t < targets.length; t++) {
                targets[t] = finalIndex[indexByLabel.get(targets[t])];
            }
        }
        return new RegisterCode(method, addressing, registerCount, instructions, handlers);
    }

    /**
     * Drops the jumps over blocks that came to nothing, as an arm of {@code x < 0 ? -x : x} does without its move.
     * Returns the new index of each instruction, and of their end.
     */
    private int[] dropJumpsToNext() {
        int[] finalIndex = new int[instructions.size() + 1];
        int kept = 0;
        for (int i = 0; i < instructions.size(); i++) {
            RegisterInstruction instruction = instructions.get(i);
            if (instruction.opcode() != Opcode.GOTO || indexByLabel.get(instruction.target(0)) != i + 1) {
                instructions.set(kept++, instruction);
            }
            finalIndex[i + 1] = kept;
        }
        instructions.subList(kept, instructions.size()).clear();
        return finalIndex;
    }
}
