package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.known.KnownClass;
import dev.unstack.translator.known.Linkage;
import dev.unstack.translator.known.PathFacts;
import dev.unstack.translator.rewrite.Graphs;
import org.jspecify.annotations.Nullable;

/**
 * Removes the casts, null checks and class initialisations that cannot fail or do anything, and decides the type and
 * null tests whose answer is known. It goes by declared types, which the verifier has proved, and by {@link PathFacts}.
 */
final class CheckElimination implements Pass {
    @Override
    public String name() {
        return "checks";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        boolean hasChecks = false;
        boolean hasInitialisations = false;
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                hasChecks |= isCheck(at.opcode());
                hasInitialisations |= at.opcode() == Opcode.INITIALISE;
            }
        }
        if (!hasChecks) {
            return false;
        }
        int version = function.controlFlowVersion();
        Walk walk = new Walk(function, context, hasInitialisations);
        boolean changed = false;
        for (Block block : context.dominators().preorder()) {
            changed |= walk.visit(block);
        }
        if (version != function.controlFlowVersion()) {
            Graphs.tidy(function);
        }
        return changed;
    }

    private static boolean isCheck(Opcode opcode) {
        return switch (opcode) {
            case NULL_CHECK, INITIALISE, CHECKCAST, INSTANCEOF, IF_AEQ, IF_ANE -> true;
            default -> false;
        };
    }

    private static final class Walk {
        private final Linkage linkage;
        private final Effects effects;
        private final PathFacts facts;
        private final boolean tracksInitialisation;

        Walk(Function function, PassContext context, boolean tracksInitialisation) {
            this.tracksInitialisation = tracksInitialisation;
            linkage = context.linkage();
            effects = context.effects();
            facts = new PathFacts(function, context.dominators(), context.effects());
        }

        boolean visit(Block block) {
            facts.enter(block);
            boolean changed = false;
            for (Instruction instruction : block.instructions()) {
                if (eliminate(instruction, block)) {
                    changed = true;
                } else if (tracksInitialisation && instruction.opcode().has(Effect.INITIALISES)) {
                    facts.passInitialisation(instruction);
                } else {
                    facts.pass(instruction);
                }
            }
            return changed;
        }

        private boolean eliminate(Instruction check, Block block) {
            return switch (check.opcode()) {
                case NULL_CHECK -> facts.isNonNull(check.operand(0), block) && remove(check);
                case INITIALISE -> facts.isInitialised(effects.classInitialisedBy(check), block) && remove(check);
                case CHECKCAST -> replace(check, castResult(check));
                case INSTANCEOF -> replace(check, testResult(check));
                case IF_AEQ, IF_ANE -> decideNullTest(check, block);
                default -> false;
            };
        }

        private static boolean remove(Instruction check) {
            check.remove();
            return true;
        }

        private static boolean replace(Instruction check, @Nullable Value result) {
            if (result != null) {
                check.replaceWith(result);
            }
            return result != null;
        }

        /** Neither a cast nor a test of null resolves its class. */
        private @Nullable Value castResult(Instruction cast) {
            Value object = cast.operand(0);
            if (Definitions.isNull(object)) {
                return object;
            }
            Instruction proof = earlierProof(cast);
            if (proof != null) {
                return proof.opcode() == Opcode.CHECKCAST ? proof : object;
            }
            return isDeclaredToPass(cast) ? object : null;
        }

        private @Nullable Value testResult(Instruction test) {
            if (Definitions.isNull(test.operand(0))) {
                return Literal.ofInt(0);
            }
            boolean passes = facts.isNonNull(test.operand(0), test.block())
                    && (earlierProof(test) != null || isDeclaredToPass(test));
            return passes ? Literal.ofInt(1) : null;
        }

        private @Nullable Instruction earlierProof(Instruction check) {
            for (Instruction passed : facts.testsPassedBy(check.operand(0), check.block())) {
                boolean isSame = passed.symbol().equals(check.symbol())
                        && (Linkage.userOf(passed) == Linkage.userOf(check) || linkage.resolvesClass(check));
                if (isSame || implies(effects.classProvedBy(passed), check)) {
                    return passed;
                }
            }
            return null;
        }

        private boolean isDeclaredToPass(Instruction check) {
            return implies(Definitions.classOf(check.operand(0), linkage), check);
        }

        private boolean implies(@Nullable KnownClass known, Instruction check) {
            KnownClass wanted = known == null ? null : linkage.classOf(check);
            return known != null && wanted != null && known.isSubtypeOf(wanted);
        }

        private boolean decideNullTest(Instruction branch, Block block) {
            if (!Definitions.isNull(branch.operand(1)) || !facts.isNonNull(branch.operand(0), block)) {
                return false;
            }
            Graphs.takeOnly(block, branch.opcode() == Opcode.IF_ANE ? 0 : 1);
            return true;
        }
    }
}
