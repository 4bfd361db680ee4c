package dev.unstack.verifier.faulty;

import static dev.unstack.verifier.faulty.FaultyPass.is;
import static dev.unstack.verifier.faulty.FaultyPass.perBlock;
import static dev.unstack.verifier.faulty.FaultyPass.perInstruction;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.PassContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Mistakes about what may change the heap, and about which references may be the same object. */
final class MemoryMistakes {
    static final List<FaultyPass> ALL = List.of(
            perInstruction("load-reused-across-call", MemoryMistakes::loadReusedAcrossCall),
            perInstruction("field-alias-ignored", MemoryMistakes::fieldAliasIgnored),
            perInstruction("index-alias-ignored", MemoryMistakes::indexAliasIgnored),
            perInstruction("store-forwarded-unnarrowed", MemoryMistakes::storeForwardedUnnarrowed),
            perInstruction("store-killed-across-throw", MemoryMistakes::storeKilledAcrossThrow),
            perInstruction("allocations-merged", MemoryMistakes::allocationsMerged),
            perInstruction("cast-trusted", MemoryMistakes::castTrusted),
            perBlock("load-hoisted-past-store", MemoryMistakes::loadHoistedPastStore));

    private MemoryMistakes() {}

    /** The nearest earlier instruction of the block that matches, unless a barrier comes first. */
    private static Instruction earlier(
            Instruction it, BiPredicate<Instruction, Instruction> matches, Predicate<Instruction> isBarrier) {
        for (Instruction other = it.previous(); other != null; other = other.previous()) {
            if (matches.test(other, it)) {
                return other;
            }
            if (isBarrier.test(other)) {
                break;
            }
        }
        return null;
    }

    private static boolean isSame(Instruction first, Instruction second) {
        return first.opcode() == second.opcode()
                && first.symbol().equals(second.symbol())
                && Arrays.equals(first.operands(), second.operands());
    }

    private static void reuse(Instruction it, Predicate<Instruction> isBarrier) {
        Instruction same = earlier(it, MemoryMistakes::isSame, isBarrier);
        if (same != null) {
            it.replaceWith(same);
        }
    }

    private static boolean calls(Instruction it) {
        return it.opcode().has(Effect.CALLS);
    }

    private static boolean writes(Instruction it) {
        return it.opcode().has(Effect.WRITES);
    }

    private static void loadReusedAcrossCall(Instruction it) {
        if (is(it, Opcode.GETSTATIC, Opcode.GETFIELD)) {
            reuse(it, MemoryMistakes::writes);
        }
    }

    /** Takes two different values to be two different objects. */
    private static void fieldAliasIgnored(Instruction it) {
        if (is(it, Opcode.GETFIELD)) {
            reuse(it, other -> calls(other) || (is(other, Opcode.PUTFIELD) && sharesOperand(other, it, 0)));
        }
    }

    /** Takes two different values to be two different indices. */
    private static void indexAliasIgnored(Instruction it) {
        if (it.opcode().name().endsWith("ALOAD")) {
            reuse(
                    it,
                    other -> calls(other) || (other.opcode().name().endsWith("ASTORE") && sharesOperand(other, it, 1)));
        }
    }

    private static boolean sharesOperand(Instruction first, Instruction second, int index) {
        return first.operand(index).equals(second.operand(index));
    }

    /** A byte field gives back only eight of the bits stored in it. */
    private static void storeForwardedUnnarrowed(Instruction it) {
        if (is(it, Opcode.GETSTATIC)) {
            Instruction store = earlier(it, MemoryMistakes::storesSameStatic, other -> calls(other) || writes(other));
            if (store != null) {
                it.replaceWith(store.operand(0));
            }
        }
    }

    private static boolean storesSameStatic(Instruction store, Instruction it) {
        return is(store, Opcode.PUTSTATIC) && store.symbol().equals(it.symbol());
    }

    /** If an instruction between two stores throws, the first one is seen. */
    private static void storeKilledAcrossThrow(Instruction it) {
        if (is(it, Opcode.PUTSTATIC)) {
            Instruction store =
                    earlier(it, MemoryMistakes::storesSameStatic, other -> calls(other) || is(other, Opcode.GETSTATIC));
            if (store != null) {
                store.remove();
            }
        }
    }

    /** Numbers allocations like pure values. */
    private static void allocationsMerged(Instruction it) {
        if (is(it, Opcode.NEWARRAY)) {
            reuse(it, other -> false);
        }
    }

    /** Takes a cast to be only a note for the verifier. The VM must survive the ill-typed accesses that follow. */
    private static void castTrusted(Instruction it) {
        if (is(it, Opcode.CHECKCAST)) {
            it.replaceWith(it.operand(0));
        }
    }

    /** Looks for stores only above the load in its block, not in the whole loop. */
    private static void loadHoistedPastStore(Block block, PassContext context) {
        Loop loop = context.loops().loopOf(block);
        Block outside = loop == null ? null : context.dominators().immediateDominator(loop.header());
        if (outside == null || outside.equals(block)) {
            return;
        }
        for (Instruction it : block.instructions()) {
            if (writes(it)) {
                return;
            }
            if (is(it, Opcode.GETSTATIC)) {
                outside.append(it);
            }
        }
    }
}
