package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Invoker;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.jit.emit.CompiledMethod;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/** The way from an interpreter's frame into compiled code. The frame waits beneath it, and gets the result. */
final class Activation {
    private final Invoker invoker;

    /** Where the frame waits: no handler covers it, and stack traces leave it out. */
    private final Operation waiting;

    Activation(Code code, CompiledMethod compiled) {
        this.invoker = Invoker.of(compiled.erased());
        this.waiting = code.prologue();
        waiting.object = compiled;
    }

    MethodHandle target() {
        return ((CompiledMethod) waiting.object).erased();
    }

    /** Runs a whole method on the arguments in a frame. */
    Signal call(Frame frame) throws Throwable {
        frame.at = waiting;
        invoker.invoke(frame);
        return Signal.RETURNED;
    }

    /** Runs the rest of a method. Code that starts in a loop takes the frame's two arrays as its arguments. */
    Signal takeOver(Frame frame) throws Throwable {
        Object[] references = frame.references.clone();
        Arrays.fill(frame.references, null);
        frame.references[0] = frame.primitives;
        frame.references[1] = references;
        return call(frame);
    }
}
