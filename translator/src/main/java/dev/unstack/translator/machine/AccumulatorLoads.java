package dev.unstack.translator.machine;

import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites three-address code for an accumulator. Every result is stored, for {@link Sweeping} to sort out. An operand
 * is loaded only if the accumulator holds none already, which is known by following the registers that it equals.
 *
 * <p>Where paths join, they may agree to bring an operand of the first instruction in the accumulator, as a loop brings
 * its counter to its test. A first round finds what each path would bring anyway. A path that does not then loads it on
 * its way, unless it comes by a branch, which has no place for that.
 */
final class AccumulatorLoads {
    /** A way into an instruction, and the registers that the accumulator equals there. */
    private record Way(BitSet held, boolean canLoad, boolean isWorthLoading) {}

    private final RegisterCode code;
    private final int accumulator;

    /** The instructions that are reached in several ways, or only from further on. */
    private final BitSet joins = new BitSet();

    private final Map<Integer, Register> agreed = new HashMap<>();

    // The state of one round.
    private final List<List<RegisterInstruction>> output = new ArrayList<>();
    private final Map<Integer, List<Way>> ways = new HashMap<>();
    private BitSet held = new BitSet();

    /** The output that ends in a move, if nothing but that move leads to the next instruction. */
    private @Nullable List<RegisterInstruction> endingInMove;

    private AccumulatorLoads(RegisterCode code) {
        this.code = code;
        accumulator = code.registerCount();
        BitSet reached = new BitSet();
        for (int index = 0; index < code.instructions().size(); index++) {
            for (int successor : successorsOf(index)) {
                joins.set(successor, reached.get(successor) || successor <= index);
                reached.set(successor);
            }
        }
        code.handlers().forEach(handler -> joins.set(handler.target()));
    }

    /** The code with one more register, which is the accumulator. */
    static RegisterCode addTo(RegisterCode code) {
        AccumulatorLoads loads = new AccumulatorLoads(code);
        loads.rewrite();
        loads.joins.stream().forEach(loads::agreeAt);
        do {
            loads.rewrite();
        } while (loads.agreed.entrySet().removeIf(entry -> !loads.canAllBring(entry.getKey(), entry.getValue())));
        return code.replacing(loads.output, code.registerCount() + 1, register -> register);
    }

    private void agreeAt(int join) {
        RegisterInstruction first = code.instructions().get(join);
        long most = 0;
        for (Operand operand : first.opcode() == Opcode.MOVE ? List.<Operand>of() : first.operands()) {
            if (operand instanceof Register register && canAllBring(join, register)) {
                long gains = waysInto(join).stream()
                        .filter(way -> way.held.get(register.number()) || way.isWorthLoading)
                        .count();
                if (gains > most) {
                    most = gains;
                    agreed.put(join, register);
                }
            }
        }
    }

    private boolean canAllBring(int join, Register register) {
        return waysInto(join).stream().allMatch(way -> way.canLoad || way.held.get(register.number()));
    }

    private List<Way> waysInto(int index) {
        return ways.computeIfAbsent(index, unused -> new ArrayList<>());
    }

    private void rewrite() {
        output.clear();
        ways.clear();
        Way empty = new Way(new BitSet(), false, false);
        waysInto(0).add(empty);
        code.handlers().forEach(handler -> waysInto(handler.target()).add(empty));
        for (int index = 0; index < code.instructions().size(); index++) {
            held = joins.get(index) || waysInto(index).isEmpty()
                    ? new BitSet()
                    : (BitSet) waysInto(index).get(0).held.clone();
            Register brought = agreed.get(index);
            if (brought != null) {
                held.set(brought.number());
            }
            endingInMove = joins.get(index) ? null : endingInMove;
            output.add(new ArrayList<>());
            rewrite(index, code.instructions().get(index), output.get(index));
        }
    }

    private void rewrite(int index, RegisterInstruction instruction, List<RegisterInstruction> out) {
        if (instruction.opcode() == Opcode.GOTO) {
            leaveFor(instruction.target(0), instruction.origin(), out);
            out.add(instruction);
            endingInMove = null;
            return;
        } else if (instruction.opcode() == Opcode.MOVE) {
            rewriteMove(instruction, out);
        } else {
            rewriteOperation(index, instruction, out);
        }
        for (int i = 0; i < instruction.targetCount(); i++) {
            waysInto(instruction.target(i)).add(new Way((BitSet) held.clone(), false, false));
        }
        if (instruction.fallsThrough()) {
            leaveFor(index + 1, instruction.origin(), out);
        }
    }

    private void rewriteMove(RegisterInstruction move, List<RegisterInstruction> out) {
        Register destination = Objects.requireNonNull(move.result());
        boolean isHeld = isHeld(move.operand(0));
        out.add(isHeld ? move.with(destination, List.of(accumulated(move.operand(0)))) : move);
        held.set(destination.number(), isHeld);
        endingInMove = isHeld ? null : out;
    }

    private void rewriteOperation(int index, RegisterInstruction instruction, List<RegisterInstruction> out) {
        List<Operand> operands = new ArrayList<>(instruction.operands());
        if (!operands.isEmpty()) {
            Operand chosen = Collections.max(operands, Comparator.comparingInt(operand -> merit(operand, index)));
            load(chosen, instruction.origin(), out);
            operands.set(operands.indexOf(chosen), accumulated(chosen));
        }
        endingInMove = null;
        if (instruction.resultType() == ValueType.VOID) {
            out.add(instruction.with(null, operands));
            return;
        }
        Register result = instruction.result();
        Register computed =
                result == null ? new Register(accumulator, instruction.resultType(), null) : accumulated(result);
        out.add(instruction.with(computed, operands));
        held.clear();
        if (result != null) {
            out.add(RegisterInstruction.move(result, computed, instruction.origin()));
            held.set(result.number());
        }
    }

    /** How well an operand suits coming from the accumulator, where it stays if the instruction has no result. */
    private int merit(Operand operand, int index) {
        if (!(operand instanceof Register register)) {
            return 0;
        } else if (isHeld(register)) {
            return Integer.MAX_VALUE;
        }
        int merit = wasJustMoved(register) ? 2 : 1;
        if (code.instructions().get(index).resultType() == ValueType.VOID) {
            for (int successor : successorsOf(index)) {
                List<Operand> next = code.instructions().get(successor).operands();
                merit += next.stream().anyMatch(read -> isSame(read, register)) ? 2 : 0;
            }
        }
        return merit;
    }

    private void leaveFor(int target, Origin origin, List<RegisterInstruction> out) {
        Register wanted = agreed.get(target);
        if (wanted != null) {
            load(wanted, origin, out);
        }
        boolean isWorthLoading =
                code.instructions().get(target).operands().stream().anyMatch(this::wasJustMoved);
        waysInto(target).add(new Way((BitSet) held.clone(), true, isWorthLoading));
    }

    /** A value that has just been moved goes through the accumulator instead, so that its store may turn out dead. */
    private void load(Operand operand, Origin origin, List<RegisterInstruction> out) {
        if (isHeld(operand)) {
            return;
        }
        held.clear();
        if (endingInMove != null && wasJustMoved(operand)) {
            RegisterInstruction move = endingInMove.remove(endingInMove.size() - 1);
            endingInMove.add(move.with(accumulated(operand), move.operands()));
            endingInMove.add(move.with(move.result(), List.of(accumulated(operand))));
        } else {
            out.add(RegisterInstruction.move(accumulated(operand), operand, origin));
        }
        endingInMove = null;
        if (operand instanceof Register register) {
            held.set(register.number());
        }
    }

    private boolean wasJustMoved(Operand operand) {
        return endingInMove != null
                && operand instanceof Register register
                && isSame(endingInMove.get(endingInMove.size() - 1).result(), register);
    }

    private boolean isHeld(Operand operand) {
        return operand instanceof Register register && held.get(register.number());
    }

    private static boolean isSame(@Nullable Operand operand, Register register) {
        return operand instanceof Register other && other.number() == register.number();
    }

    private Register accumulated(Operand value) {
        return new Register(accumulator, value.type(), value instanceof Register register ? register.name() : null);
    }

    private int[] successorsOf(int index) {
        RegisterInstruction instruction = code.instructions().get(index);
        int count = instruction.targetCount();
        int[] successors = new int[count + (instruction.fallsThrough() ? 1 : 0)];
        Arrays.setAll(successors, i -> i < count ? instruction.target(i) : index + 1);
        return successors;
    }
}
