package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Hook;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The life of one method: it is interpreted, then profiled if the compiler optimises, then compiled. Probes at its
 * entry and at the head of each loop count down, and run this hook when they reach zero.
 *
 * <p>Threads count without locking, so counts are approximate. The thread that finds a method hot compiles it, and the
 * others interpret meanwhile.
 *
 * <p>A method that gets hot during start-up goes to the light compiler instead, since most programs end before the
 * optimising one would pay.
 */
final class Tiers implements Hook {
    /** A probe runs the hook at least this often. */
    private static final int STRIDE = 50;

    /** A call from the host, which includes compiled code, is slow to interpret and so counts for this many. */
    private static final int WEIGHT_OF_HOST_CALL = 200;

    /** Any other call counts for one, and one more for each this many methods that have been compiled. */
    private static final int METHODS_PER_WEIGHT = 10;

    /** The last part of the way to the threshold, as a fraction of it, is profiled. */
    private static final int PROFILED_PART = 5;

    private final MixedEngine engine;
    private final RegisterMethod plain;
    private final int threshold;
    private final int profileThreshold;
    private final AtomicBoolean isBusy = new AtomicBoolean();

    /** A second decoding of the same register code, with probes that record a profile. */
    private volatile @Nullable Operation profiledEntry;

    private volatile @Nullable Activation compiled;
    private volatile boolean hasFailed;

    Tiers(MixedEngine engine, RegisterMethod plain) {
        this.engine = engine;
        this.plain = plain;
        this.threshold = engine.options().threshold();
        // A profile lives as long as its class loader, which a hidden class need not.
        boolean profiles = !plain.method.owner().type().isHidden()
                && engine.options().optimises()
                && threshold > 0
                && hasChoices(plain.registerCode());
        int profiled = profiles ? Math.max(threshold / PROFILED_PART, 1) : 0;
        this.profileThreshold = threshold - profiled;
    }

    /** Code that neither calls nor branches has nothing to profile, and little to optimise. */
    private static boolean hasChoices(RegisterCode code) {
        for (RegisterInstruction instruction : code.instructions()) {
            if (instruction.opcode().isInvoke() || instruction.opcode().isConditional()) {
                return true;
            }
        }
        return false;
    }

    void insertProbes(RegisterMethod code) {
        insertProbe(code, Operation.PROLOGUE);
        var isLoopHead = new BitSet();
        for (int index = 0; index < code.instructionCount(); index++) {
            for (int target : code.targets(index)) {
                if (target <= index && !isLoopHead.get(target)) {
                    isLoopHead.set(target);
                    insertProbe(code, target);
                }
            }
        }
    }

    /** A probe keeps its heat in {@code constant}, and the length of its present countdown in {@code a}. */
    private void insertProbe(RegisterMethod code, int index) {
        Operation probe = Operation.probe(code, index, Operation.COUNTDOWN, this);
        probe.constant = code == plain ? 0 : profileThreshold;
        probe.a = (int) Math.min(STRIDE, nextLimit(probe.constant) - probe.constant);
        probe.c = probe.a;
        code.insert(probe);
    }

    private int nextLimit(long heat) {
        return heat < profileThreshold || heat == 0 ? profileThreshold : threshold;
    }

    @Override
    public Signal run(Frame frame) throws Throwable {
        Operation probe = frame.at;
        Activation code = compiled;
        if (code == null && !hasFailed) {
            warm(probe, frame);
            code = compiled;
        }
        Operation entry = profiledEntry;
        if (hasFailed) {
            probe.c = Integer.MAX_VALUE;
        } else if (code != null) {
            return runCompiled(code, probe, frame);
        } else if (probe.code == plain && entry != null) {
            probe.c = 0;
            frame.at = probe.index == Operation.PROLOGUE ? entry : entry.code.head(probe.index);
            return Signal.NEXT;
        }
        frame.at = probe.next;
        return Signal.NEXT;
    }

    private void warm(Operation probe, Frame frame) {
        if (probe.code == plain && profiledEntry != null) {
            return;
        }
        boolean isFromHost = probe.index == Operation.PROLOGUE && frame.isEntry();
        long heat = probe.constant + (long) probe.a * (isFromHost ? WEIGHT_OF_HOST_CALL : weightOfCall());
        boolean isLight = probe.code == plain && engine.options().isStartingUp();
        JitOptions tier = isLight ? JitOptions.CLIENT : engine.options();
        int limit = isLight || probe.code != plain ? tier.threshold() : profileThreshold;
        probe.constant = heat;
        probe.a = (int) Math.max(Math.min(STRIDE, limit - heat), 1);
        probe.c = probe.a - 1;
        if (heat >= limit && isBusy.compareAndSet(false, true)) {
            try {
                promote(limit == tier.threshold(), tier.optimises());
            } catch (StackOverflowError | OutOfMemoryError noRoom) {
                // The guest is to run out at its own instruction, not at ours. A later call tries again.
                probe.c = STRIDE;
            } finally {
                isBusy.set(false);
            }
        }
    }

    /** A large program spreads its time over many methods, none of which would get hot soon by its own count. */
    private int weightOfCall() {
        return Math.min(1 + engine.methodsCompiled() / METHODS_PER_WEIGHT, WEIGHT_OF_HOST_CALL);
    }

    private void promote(boolean compiles, boolean optimises) {
        Compiler compiler = engine.compiler(VirtualMachine.of(plain.method.owner()));
        if (compiles && compiled == null && !hasFailed) {
            Activation code = compiler.compile(plain, optimises, profiledEntry != null);
            compiled = code;
            hasFailed = code == null;
            if (code != null) {
                code.becomeEntryOf(plain.method);
            }
        } else if (!compiles && profiledEntry == null) {
            var copy = new RegisterMethod(plain.method, plain.registerCode());
            insertProbes(copy);
            profiledEntry = compiler.profileOf(plain.method.owner()).instrument(copy);
        }
    }

    private Signal runCompiled(Activation code, Operation probe, Frame frame) throws Throwable {
        if (frame.pausesFor != null) {
            // Only the interpreter can stop a constructor at its delegating call.
            probe.c = 0;
            frame.at = probe.next;
            return Signal.NEXT;
        } else if (probe.index == Operation.PROLOGUE) {
            if (probe.opcode != Operation.HOOK) {
                probe.opcode = Operation.HOOK;
            }
            return code.call(frame);
        }
        // Later calls run the compiled method, so a loop needs code of its own only if it goes on for long.
        probe.object = new LoopReplacement(
                engine.compiler(VirtualMachine.of(frame.method().owner())), plain);
        probe.c = threshold / PROFILED_PART;
        frame.at = probe.next;
        return Signal.NEXT;
    }
}
