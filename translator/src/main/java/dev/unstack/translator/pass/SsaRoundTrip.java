package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ssa.SsaConstructor;
import dev.unstack.translator.ssa.SsaDestruction;
import dev.unstack.translator.ssa.SsaExercise;

/**
 * Takes each function out of SSA form, has a constructor put it back, and checks the result.
 *
 * @param constructor the one under test
 */
public record SsaRoundTrip(SsaConstructor constructor) implements Pass {
    @Override
    public String name() {
        return "ssa-construction";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        SsaDestruction.run(function);
        SsaExercise.run(constructor, function);
        return true;
    }
}
