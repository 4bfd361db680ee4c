package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Switch;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds scheduled code to the rules of a stack machine, by following the types in its slots as a bytecode verifier
 * does. The interpreter reads frames with no check of bounds, so nothing else may run.
 *
 * <ul>
 *   <li>An instruction finds its operands on top of the stack, and in a local the type that it reads.
 *   <li>A shuffle splits no long or double.
 *   <li>Paths that join have the same types on the stack, and a handler starts with only the exception there.
 *   <li>Control stays within the code, and there are no subroutines.
 * </ul>
 *
 * <p>References are of one type here. Their classes were verified in the bytecode that the code came from.
 */
final class StackChecker {
    private final ScheduledCode code;

    /** The instructions that are reached in some other way than from the one before. */
    private final BitSet joins = new BitSet();

    private final @Nullable SlotTypes[] atJoin;
    private final BitSet pending = new BitSet();
    private int maxStack;

    /** Throws {@link IllegalArgumentException} at the first rule broken. */
    StackChecker(ScheduledCode code) {
        this.code = code;
        atJoin = new SlotTypes[code.size()];
        for (int index = 0; index < code.size(); index++) {
            for (int target : code.targets(index)) {
                joins.set(requireInCode(target));
            }
        }
        for (StackCode.Handler handler : code.handlers()) {
            joins.set(requireInCode(handler.target()));
        }
        joins.set(requireInCode(0));
        flowTo(0, SlotTypes.onEntry(code.method(), code.maxLocals()));
        // Sweeping onward before going back visits a join once for each round, not once for each path to it.
        for (int start = 0; !pending.isEmpty(); start++) {
            start = pending.nextSetBit(start) >= 0 ? pending.nextSetBit(start) : pending.nextSetBit(0);
            pending.clear(start);
            checkFrom(start);
        }
    }

    int maxStack() {
        return maxStack;
    }

    SlotTypes before(int index) {
        int start = joins.previousSetBit(index);
        SlotTypes types = copyAt(start);
        for (int at = start; at < index; at++) {
            types.apply(code.instruction(at));
        }
        return types;
    }

    private SlotTypes copyAt(int join) {
        SlotTypes types = atJoin[join];
        if (types == null) {
            throw new IllegalArgumentException("instruction " + join + " cannot be reached");
        }
        return types.copy();
    }

    private void checkFrom(int start) {
        SlotTypes types = copyAt(start);
        int index = start;
        try {
            while (check(index, types)) {
                index++;
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "at " + index + ": " + StackText.of(code.instruction(index)) + ": " + e.getMessage(), e);
        }
    }

    /** Returns whether the next instruction goes on with these very types. */
    private boolean check(int index, SlotTypes types) {
        StackInstruction instruction = code.instruction(index);
        checkForm(instruction);
        for (int catcher : code.catchers(index)) {
            flowTo(catcher, types.inHandler());
        }
        types.apply(instruction);
        maxStack = Math.max(maxStack, types.depth());
        boolean goesOn = false;
        for (int successor : code.successors(index)) {
            if (joins.get(requireInCode(successor))) {
                flowTo(successor, types);
            } else {
                goesOn = true;
            }
        }
        return goesOn;
    }

    private static void checkForm(StackInstruction instruction) {
        if (instruction.opcode() == JSR || instruction.opcode() == RET) {
            throw new IllegalArgumentException("the machine has no subroutines");
        } else if (instruction instanceof Increment increment && increment.amount() != (short) increment.amount()) {
            throw new IllegalArgumentException("an increment has at most 16 bits");
        } else if (instruction instanceof Switch choice) {
            List<Integer> keys = choice.keys();
            boolean isValid = choice.targets().size() == keys.size() + 1;
            for (int i = 1; i < keys.size(); i++) {
                isValid &= keys.get(i - 1) < keys.get(i);
            }
            if (!isValid) {
                throw new IllegalArgumentException("keys ascend, and each has a target");
            }
        }
    }

    private void flowTo(int join, SlotTypes types) {
        maxStack = Math.max(maxStack, types.depth());
        SlotTypes known = atJoin[join];
        if (known == null) {
            atJoin[join] = types.copy();
        }
        if (known == null || known.merge(types)) {
            pending.set(join);
        }
    }

    private int requireInCode(int index) {
        if (index < 0 || index >= code.size()) {
            throw new IllegalArgumentException("control reaches " + index + ", outside the code");
        }
        return index;
    }
}
