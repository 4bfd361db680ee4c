package dev.unstack.translator.inline;

import dev.unstack.translator.analysis.BranchCounts;
import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.lift.Lifter;
import dev.unstack.translator.rewrite.Confinement;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The IR of the methods that may be inlined, lifted once and from then on only read. Thread-safe. */
public final class InlineBodies {
    /**
     * A call in a body.
     *
     * @param frequency how often it runs for one run of the body
     */
    public record Call(Instruction instruction, double frequency, boolean isInLoop) {}

    /**
     * The body of a method.
     *
     * @param size its number of instructions
     * @param returns its number of returns
     */
    public record Body(Function function, int size, int returns, boolean hasLoop, List<Call> calls) {}

    private final Map<MethodInfo, Optional<Body>> bodies = new ConcurrentHashMap<>();

    private final ClassHierarchy hierarchy;

    public InlineBodies(ClassHierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    /** Whether a method is worth a closer look, judging by its declaration and its length. */
    public static boolean isCandidate(MethodInfo method, int longest) {
        Bytecode code = method.code();
        return code != null && code.length() <= longest && !method.isSynchronized();
    }

    /** The body of a candidate, or null if it is ill-formed, locks or never returns. */
    public @Nullable Body of(MethodInfo method) {
        Optional<Body> known = bodies.get(method);
        if (known == null) {
            known = Optional.ofNullable(verifies(method) ? survey(Lifter.lift(method)) : null);
            bodies.put(method, known);
        }
        return known.orElse(null);
    }

    /**
     * The rest of the class need not verify. If it does not, the body is never reached: a static call keeps its {@code
     * initialise}, which fails, and no other call can have a receiver.
     */
    private boolean verifies(MethodInfo method) {
        try {
            if (!hierarchy.isInitialised(method.owner())) {
                BytecodeVerifier.verifyLeniently(method, hierarchy);
            }
            return true;
        } catch (VerificationException e) {
            return false;
        }
    }

    /** Reading every operand and both orders of the blocks also fills the caches that a later reader would write. */
    private static @Nullable Body survey(Function function) {
        Loops loops = Loops.of(function, Dominators.of(function));
        Frequencies frequencies = new Frequencies(function, loops, BranchCounts.UNKNOWN);
        Confinement.usedOutsideOwnBlock(function);
        int size = 0;
        int returns = 0;
        for (Block block : function.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.opcode().has(Effect.SYNCHRONISES)) {
                    return null;
                }
                size += instruction.opcode() == Opcode.GOTO ? 0 : 1;
                returns += instruction.opcode() == Opcode.RETURN ? 1 : 0;
            }
        }
        return returns == 0
                ? null
                : new Body(
                        function,
                        size,
                        returns,
                        !loops.innermostFirst().isEmpty(),
                        callsIn(function, loops, frequencies));
    }

    /** The calls of a function that might be inlined, in the order of its layout. */
    public static List<Call> callsIn(Function function, Loops loops, Frequencies frequencies) {
        List<Call> calls = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null && !frequencies.isDoomed(block); at = at.next()) {
                if (at.opcode().isInvoke() && at.opcode() != Opcode.INVOKEDYNAMIC) {
                    calls.add(new Call(at, frequencies.of(block), loops.loopOf(block) != null));
                }
            }
        }
        return calls;
    }
}
