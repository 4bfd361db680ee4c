package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Hook;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.interpreter.RegisterMethod;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * On-stack replacement at the head of one loop. The interpreter's own register code is compiled, to start at that
 * instruction, so every live register carries over as it is.
 */
final class LoopReplacement implements Hook {
    private final Compiler compiler;
    private final RegisterMethod method;
    private final AtomicBoolean isTried = new AtomicBoolean();
    private volatile @Nullable Activation compiled;

    LoopReplacement(Compiler compiler, RegisterMethod method) {
        this.compiler = compiler;
        this.method = method;
    }

    @Override
    public Signal run(Frame frame) throws Throwable {
        Operation probe = frame.at;
        if (isTried.compareAndSet(false, true)) {
            try {
                compiled = compiler.compileLoop(method, probe.index);
            } catch (StackOverflowError | OutOfMemoryError noRoom) {
                isTried.set(false);
            }
        }
        Activation code = compiled;
        if (code == null || frame.pausesFor != null) {
            probe.c = Short.MAX_VALUE;
            frame.at = probe.next;
            return Signal.NEXT;
        }
        probe.c = 0;
        return code.takeOver(frame);
    }
}
