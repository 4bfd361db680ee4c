package dev.unstack.translator.schedule;

import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import java.util.List;

/** Guesses how often each instruction runs, by letting one call flow along branches of guessed odds. */
final class InstructionFrequencies {
    private static final double STAYS_IN_LOOP = 0.85;
    private static final double RARE = 0.02;

    /** Each sweep takes the flow once more round every loop. */
    private static final int SWEEPS = 12;

    private InstructionFrequencies() {}

    static double[] of(RegisterCode code) {
        List<RegisterInstruction> instructions = code.instructions();
        double[] total = new double[instructions.size()];
        double[] arriving = new double[instructions.size()];
        arriving[0] = 1;
        for (RegisterHandler handler : code.handlers()) {
            arriving[handler.target()] += RARE;
        }
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int index = 0; index < total.length; index++) {
                double flow = arriving[index];
                arriving[index] = 0;
                total[index] += flow;
                RegisterInstruction instruction = instructions.get(index);
                double jumping = flow * chanceOfJump(instructions, index);
                for (int i = 0; i < instruction.targetCount(); i++) {
                    arriving[instruction.target(i)] += jumping / instruction.targetCount();
                }
                if (instruction.fallsThrough()) {
                    arriving[index + 1] += flow - jumping;
                }
            }
        }
        return total;
    }

    private static double chanceOfJump(List<RegisterInstruction> instructions, int index) {
        RegisterInstruction branch = instructions.get(index);
        if (!branch.opcode().isConditional()) {
            return branch.targetCount() == 0 ? 0 : 1;
        } else if (branch.opcode() == Opcode.IF_SELECTS || branch.opcode() == Opcode.IF_NOT_SELECTS) {
            return branch.opcode() == Opcode.IF_SELECTS ? 1 - RARE : RARE;
        } else if (branch.target(0) <= index) {
            return STAYS_IN_LOOP;
        }
        RegisterInstruction lastSkipped = instructions.get(branch.target(0) - 1);
        if (lastSkipped.opcode() == Opcode.THROW) {
            return 1 - RARE;
        }
        boolean leavesLoop = lastSkipped.targetCount() == 1 && lastSkipped.target(0) <= index;
        return leavesLoop ? 1 - STAYS_IN_LOOP : 0.5;
    }
}
