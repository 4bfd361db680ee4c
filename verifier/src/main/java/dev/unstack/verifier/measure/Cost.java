package dev.unstack.verifier.measure;

import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterInstruction;

/**
 * What one instruction costs, beyond its dispatch and its bytes.
 *
 * @param kind where it counts in the mix
 * @param reads the values that it takes from the frame
 * @param writes the values that it puts there, unless it throws
 */
record Cost(Metric kind, int reads, int writes) {
    static Cost of(RegisterInstruction instruction) {
        Metric kind =
                switch (instruction.category()) {
                    case MOVE -> Metric.MOVE;
                    case CONSTANT -> Metric.CONSTANT;
                    case ARITHMETIC -> Metric.ARITHMETIC;
                    case MEMORY -> Metric.MEMORY;
                    case BRANCH -> Metric.BRANCH;
                    case CALL -> Metric.CALL;
                };
        int reads = (int) instruction.operands().stream()
                .filter(Operand.Register.class::isInstance)
                .count();
        return new Cost(kind, reads, instruction.result() == null ? 0 : 1);
    }
}
