package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.execute.Slots;
import dev.unstack.regvm.execute.StartUp;
import dev.unstack.regvm.link.GuestMethod;

/** Interprets bytecode, unless a subclass prepares other stack code. It has no state, and may serve many VMs. */
public class StackEngine implements Engine {
    @Override
    public PreparedCode<?> prepare(GuestMethod method) {
        return new StackMethod(method);
    }

    @Override
    public final Signal run(CallStack stack) {
        return runLoop(stack);
    }

    static Signal runLoop(CallStack stack) {
        return StartUp.isUnderWay() ? SearchingStackLoop.run(stack) : FusedStackLoop.run(stack);
    }

    @Override
    public final Signal step(Frame frame) throws Throwable {
        return new GeneralStep(frame).run();
    }

    @Override
    public final void explainFailure(Frame frame) {
        new GeneralStep(frame).explainFailure();
    }

    @Override
    public final void receiveResult(Frame frame) {
        Call call = frame.at.call;
        if (call.returnsReference) {
            Slots.setReference(frame.references, frame.stackPointer, Slots.reference(frame.callee.references, 0));
        } else if (call.resultSlots > 0) {
            Slots.set(frame.primitives, frame.stackPointer, Slots.get(frame.callee.primitives, 0));
        }
        frame.stackPointer += call.resultSlots;
        frame.at = frame.at.next;
    }
}
