package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Invoker;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.jit.emit.CompiledMethod;
import dev.unstack.regvm.link.GuestMethod;
import java.util.Arrays;

/** The way from an interpreter's frame into compiled code. The frame waits beneath it, and gets the result. */
final class Activation {
    /** How far down a chain of callers may have handed an argument on. */
    private static final int CALLERS_SWEPT = 8;

    private final CompiledMethod compiled;
    private final Invoker invoker;

    /** Where the frame waits: no handler covers it, and stack traces leave it out. */
    private final Operation waiting;

    Activation(Code code, CompiledMethod compiled) {
        Object direct = compiled.direct();
        this.compiled = compiled;
        this.invoker = direct == null
                ? Invoker.of(compiled.erased())
                : Invoker.ofDirect(direct, code.method.erasedDescriptor());
        this.waiting = code.prologue();
    }

    /** Has the host's calls of a method come straight here. */
    void becomeEntryOf(GuestMethod method) {
        method.retarget(compiled.erased(), compiled.direct());
    }

    /** Runs a whole method on the arguments in a frame. */
    Signal call(Frame frame) throws Throwable {
        frame.at = waiting;
        if (compiled.direct() != null) {
            frame.stack.sweepCallers(CALLERS_SWEPT);
        }
        invoker.invoke(frame);
        return Signal.RETURNED;
    }

    /** Runs the rest of a method. Code that starts in a loop takes the frame's two arrays as its arguments. */
    Signal takeOver(Frame frame) throws Throwable {
        frame.stack.sweep(0);
        Object[] references = frame.references.clone();
        Arrays.fill(frame.references, null);
        frame.references[0] = frame.primitives;
        frame.references[1] = references;
        return call(frame);
    }
}
