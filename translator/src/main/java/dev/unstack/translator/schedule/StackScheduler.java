package dev.unstack.translator.schedule;

import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.stackcode.ScheduledCode;

/**
 * Makes stack code from the register machine's code, so that the two do the same operations in the same order, and
 * differ only in how values get from one to the next.
 *
 * <p>It starts from code that loads every operand and stores every result. As in Koopman ("A Preliminary Exploration of
 * Optimized Stack Code Generation", 1994), values then leave their locals for the stack one by one. Here that goes by
 * whole live ranges, across branches and round loops, and wherever the shuffles cost less than the loads and stores.
 */
public final class StackScheduler {
    private StackScheduler() {}

    /**
     * {@return the checked stack code that does what some register code does}
     *
     * @throws TranslationException if scheduling fails
     */
    public static ScheduledCode schedule(RegisterCode code) {
        try {
            Draft draft = Expansion.of(code);
            Webs.split(draft);
            promoteExpressions(draft);
            Increments.formForCounters(draft);
            Duplicates.shareAdjacentLoads(draft);
            promoteExpressions(draft);
            CastCopies.forward(draft);
            promoteAll(draft);
            promoteAll(draft);
            Increments.formRemaining(draft);
            int maxLocals = LocalAllocator.allocate(draft);
            Cleanup.run(draft);
            return Numbering.finish(draft, maxLocals);
        } catch (RuntimeException e) {
            throw new TranslationException(code.method(), "stack scheduling", e);
        }
    }

    /** The values that one instruction makes for one other in the same block. They come first, as they cost nothing. */
    private static void promoteExpressions(Draft draft) {
        for (Variable variable : draft.variables()) {
            if (variable.loads.size() == 1 && variable.isStoredInBlockOf(variable.loads.get(0))) {
                Placement.tryStack(draft, variable);
            }
        }
    }

    private static void promoteAll(Draft draft) {
        for (Variable variable : draft.variables()) {
            Placement.tryStack(draft, variable);
        }
    }
}
