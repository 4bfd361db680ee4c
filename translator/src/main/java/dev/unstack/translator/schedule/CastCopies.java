package dev.unstack.translator.schedule;

import static org.objectweb.asm.Opcodes.CHECKCAST;

import java.util.List;

/**
 * Saves the local in {@code T t = (T) o}. A cast yields its operand, so the first use can take the result from the
 * stack, and the others can load {@code o}.
 */
final class CastCopies {
    private CastCopies() {}

    static void forward(Draft draft) {
        for (Variable result : draft.variables()) {
            if (!result.isPinned && result.loads.size() > 1 && result.isStoredInBlockOf(result.loads.get(0))) {
                Node cast = result.stores.get(0).previous;
                if (cast.opcode() == CHECKCAST && cast.previous.isLoad() && isSetOnce(cast.previous.variable())) {
                    forward(draft, result, cast.previous.variable());
                }
            }
        }
    }

    /** Then it cannot change while the result is live, which is also set once, and later. */
    private static boolean isSetOnce(Variable variable) {
        return variable.stores.size() == (variable.slot == Variable.NO_SLOT ? 1 : 0);
    }

    private static void forward(Draft draft, Variable result, Variable operand) {
        List<Node> later = List.copyOf(result.loads.subList(1, result.loads.size()));
        result.loads.subList(1, result.loads.size()).clear();
        for (Node load : later) {
            load.naming(operand);
        }
        if (Placement.tryStack(draft, result)) {
            operand.loads.addAll(later);
        } else {
            for (Node load : later) {
                load.naming(result);
            }
        }
    }
}
