package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.Effects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a field access make the null check that inlining has left in front of it, so that an inlined getter is one
 * instruction. The access takes an {@link Origin#ENTRY} origin, and so throws just what the call would have.
 */
final class ImplicitNullChecks implements Pass {
    /** How far past a check to look for the access; a bound keeps the work linear. */
    private static final int WINDOW = 8;

    @Override
    public String name() {
        return "nulls";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            // Backwards, so that a check that has gone no longer stands in the way of an earlier one.
            for (Instruction at = block.terminator().previous(); at != null; ) {
                Instruction check = at;
                at = at.previous();
                Instruction access = check.opcode() == Opcode.NULL_CHECK ? accessAfter(check, context.effects()) : null;
                if (access != null) {
                    merge(check, access);
                    changed = true;
                }
            }
        }
        return changed;
    }

    /** An access to the checked object that can fail in no other way, with nothing visible before it. */
    private static @Nullable Instruction accessAfter(Instruction check, Effects effects) {
        Instruction at = check.next();
        for (int i = 0; i < WINDOW && at != null; i++, at = at.next()) {
            boolean isAccess = at.opcode() == Opcode.GETFIELD || at.opcode() == Opcode.PUTFIELD;
            if (isAccess && at.operand(0) == check.operand(0)) {
                return effects.plainField(at) == null ? null : at;
            } else if (!effects.onlyReads(at)
                    || (Effects.dereferences(at) && !Definitions.isNeverNull(at.operand(0)))) {
                return null;
            }
        }
        return null;
    }

    private static void merge(Instruction check, Instruction access) {
        Origin entry = new Origin(access.origin().method(), Origin.ENTRY, -1, check.origin());
        Instruction merged =
                access.block().function().newInstruction(access.opcode(), access.symbol(), entry, access.operands());
        merged.moveBefore(access);
        access.replaceWith(merged);
        check.remove();
    }
}
