package dev.unstack.regvm.execute;

import dev.unstack.regvm.execute.Exit.Ending;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeMethod;
import org.jspecify.annotations.Nullable;

/**
 * Drives an {@link Engine}, and does for it all that is the same on every machine: calls into the host, monitors,
 * probes, and the search for a handler. Guest calls do not recurse here. Monitors do, because Java can hold one only
 * inside a {@code synchronized} block.
 */
public final class Interpreter {
    private Interpreter() {}

    /** A frame on top of this thread's stack, into which the host can put a method's arguments. */
    public static Frame newEntryFrame(GuestMethod method) {
        int size = Decoder.entryOf(method).code.frameSize;
        return ((ExecutionContext) method.owner().context)
                .stacks()
                .current()
                .top
                .calleeWith(size);
    }

    /** Runs a method on a frame from {@link #newEntryFrame}, and leaves its result in slot 0. */
    public static void run(GuestMethod method, Frame frame) throws Throwable {
        start(method, frame);
        enter(frame);
    }

    /** Runs a constructor until it calls another on slot 0, and returns that one. Its arguments are in the callee. */
    public static RuntimeMethod runToDelegation(GuestMethod constructor, Frame frame) throws Throwable {
        start(constructor, frame);
        frame.pausesFor = frame.references[0];
        try {
            if (enter(frame) != Signal.PAUSE) {
                throw frame.stack
                        .vm
                        .process()
                        .stop(
                                Ending.FAILED,
                                new IllegalStateException(
                                        constructor + " returned without calling another constructor"));
            }
            return (RuntimeMethod) frame.stack.takeSubject();
        } finally {
            frame.pausesFor = null;
        }
    }

    /** Runs the rest of a constructor, whose slots have been put back. */
    public static void runAfterDelegation(Operation call, Frame frame) throws Throwable {
        frame.at = call.next;
        Counters.locate(frame);
        enter(frame);
    }

    private static void start(GuestMethod method, Frame frame) {
        Operation entry = Decoder.entryOf(method);
        frame.at = entry;
        frame.stackPointer = entry.code.stackBase;
    }

    /** In a host stack trace, each frame of this method marks the place of a run of guest frames. */
    private static Signal enter(Frame frame) throws Throwable {
        CallStack stack = frame.stack;
        frame.isEntry = true;
        frame.signalsReturn = true;
        stack.top = frame;
        stack.entries++;
        try {
            Signal signal = drive(frame, null);
            if (signal == Signal.RETURNED) {
                observeReturn(frame);
            }
            return signal;
        } catch (Throwable e) {
            if (frame.depth == 1) {
                frame.clearUsedFrames();
            }
            throw e;
        } finally {
            stack.entries--;
            stack.top = frame.caller;
            frame.signalsReturn = false;
            frame.isEntry = false;
        }
    }

    /** Runs until the floor frame returns, pauses or leaves the monitor, or an exception gets past it. */
    private static Signal drive(Frame floor, @Nullable Object monitor) throws Throwable {
        CallStack stack = floor.stack;
        Engine engine = stack.engine;
        while (true) {
            Throwable exception;
            try {
                Signal signal = engine.run(stack);
                if (signal == Signal.CALL_HOST) {
                    callHost(stack.top);
                    continue;
                }
                if (signal != Signal.RETURNED) {
                    signal = attend(stack.top, signal);
                }
                if (signal == Signal.NEXT) {
                    continue;
                } else if (signal != Signal.THROW) {
                    if (ends(signal, floor, monitor)) {
                        return signal;
                    }
                    continue;
                }
                exception = (Throwable) stack.takeSubject();
            } catch (Throwable thrown) {
                exception = thrown;
            }
            if (isStop(exception) && !stack.top.code().canCatchAt(stack.top.index())) {
                stack.defer(exception);
            } else {
                unwind(exception, floor);
            }
        }
    }

    /** {@code Thread.stop} throws wherever a thread happens to be. JVMS 2.10 allows that to be put off a little. */
    @SuppressWarnings("removal")
    private static boolean isStop(Throwable exception) {
        return exception instanceof ThreadDeath;
    }

    private static void callHost(Frame frame) throws Throwable {
        CallStack stack = frame.stack;
        Call call = frame.at.call;
        Counters counters = frame.code().counters;
        if (counters != null && frame.isCounted()) {
            counters.hostCalls.incrementAndGet();
        }
        frame.isCallingHost = true;
        try {
            stack.prepareFor(call);
            call.invokeInHost(frame);
        } finally {
            frame.isCallingHost = false;
        }
        stack.engine.receiveResult(frame);
    }

    private static Signal attend(Frame frame, Signal reason) throws Throwable {
        Counters counters = frame.index() == Operation.PROLOGUE || !frame.isCounted() ? null : frame.code().counters;
        Signal signal;
        if (counters == null) {
            signal = carryOut(frame, reason);
        } else {
            long place = Counters.place(frame.run, frame.index(), reason != Signal.HOOK);
            counters.cut(place, 1);
            signal = carryOut(frame, reason);
            counters.cut(place, -1);
        }
        if (signal == Signal.CALL_HOST) {
            callHost(frame);
            return Signal.NEXT;
        }
        return signal == Signal.LOCK ? runInMonitor(frame, frame.stack.takeSubject()) : signal;
    }

    private static Signal carryOut(Frame frame, Signal reason) throws Throwable {
        CallStack stack = frame.stack;
        if (!frame.code().isOfJdk()) {
            stack.vm.process().requireRunning();
        }
        if (reason == Signal.GENERAL) {
            return stack.engine.step(frame);
        } else if (reason == Signal.HOOK) {
            return ((Hook) frame.at.object).run(frame);
        }
        return reason == Signal.FAILED ? recover(frame, (Throwable) stack.takeSubject()) : reason;
    }

    private static Signal recover(Frame frame, Throwable failure) throws Throwable {
        CallStack stack = frame.stack;
        if (isStop(failure)) {
            throw failure;
        } else if (failure instanceof OutOfMemoryError) {
            // It may be only our dead references that fill the heap.
            stack.sweep(0);
            return stack.engine.step(frame);
        }
        stack.engine.explainFailure(frame);
        if (failure instanceof StackOverflowError) {
            throw new StackOverflowError();
        }
        throw stack.vm
                .process()
                .stop(
                        Ending.FAILED,
                        new IllegalStateException(
                                "ill-typed code at instruction " + frame.index() + " of " + frame.method(), failure));
    }

    /** Handles a return, a pause or the leaving of a monitor, and says whether it is the end of this drive. */
    private static boolean ends(Signal signal, Frame floor, @Nullable Object monitor) {
        CallStack stack = floor.stack;
        Frame frame = stack.top;
        if (signal == Signal.UNLOCK) {
            Object left = stack.takeSubject();
            if (frame != floor || monitor == null || (left != monitor && !Thread.holdsLock(left))) {
                throw new IllegalMonitorStateException("current thread is not owner");
            } else if (left != monitor) {
                throw stack.vm.process().refuse(frame.method() + " leaves monitors in another order than it entered");
            }
            frame.at = frame.at.next;
        } else if (frame != floor) {
            observeReturn(frame);
            frame.signalsReturn = false;
            stack.top = frame.caller;
            stack.engine.receiveResult(frame.caller);
        }
        return frame == floor;
    }

    private static void observeReturn(Frame frame) {
        Observer observer = frame.stack.vm.options().observer();
        if (observer != null && !frame.method().owner().isAdapter()) {
            observer.returned(frame);
        }
    }

    private static Signal runInMonitor(Frame frame, Object monitor) throws Throwable {
        boolean signalledReturn = frame.signalsReturn;
        frame.signalsReturn = true;
        Signal signal;
        try {
            synchronized (monitor) {
                frame.at = frame.at.next;
                signal = drive(frame, monitor);
            }
        } catch (Halt | StackOverflowError e) {
            throw e;
        } catch (Throwable leftWhileLocked) {
            signal = Signal.THROW;
        } finally {
            frame.signalsReturn = signalledReturn;
        }
        if (signal == Signal.PAUSE) {
            throw frame.stack.vm.process().refuse(frame.method() + " holds a monitor across its super call");
        } else if (signal != Signal.UNLOCK) {
            // JVMS 2.11.10: the method has ended while it held the monitor, so no handler of its own may see this.
            var unbalanced = new IllegalMonitorStateException();
            frame.stack.vm.adopt(unbalanced);
            frame.at = frame.code().prologue();
            throw unbalanced;
        }
        return Signal.NEXT;
    }

    /** Runs the whole of a synchronized method, whose frame is at the probe that asked for this. */
    static Signal runLocked(Frame frame, Object monitor) throws Throwable {
        Operation probe = frame.at;
        frame.signalsReturn = true;
        try {
            synchronized (monitor) {
                frame.at = probe.next;
                return drive(frame, null);
            }
        } catch (Throwable e) {
            // The method's handlers have been searched.
            frame.at = probe;
            throw e;
        }
    }

    /** Pops frames until one catches the exception. If none does down to the floor, throws it. */
    private static void unwind(Throwable thrown, Frame floor) throws Throwable {
        CallStack stack = floor.stack;
        Throwable exception = thrown;
        if (exception instanceof OutOfMemoryError) {
            stack.vm.reserve.spend();
        }
        stack.vm.adopt(exception);
        while (true) {
            Frame frame = stack.top;
            try {
                if ((!(exception instanceof Halt) || frame.code().isOfJdk()) && catches(frame, exception)) {
                    break;
                }
            } catch (LinkageError catchTypeMissing) {
                exception = catchTypeMissing;
                stack.vm.adopt(exception);
            }
            if (frame == floor) {
                throw exception;
            }
            frame.signalsReturn = false;
            stack.top = frame.caller;
        }
        if (exception instanceof OutOfMemoryError) {
            // What filled the heap was most likely held by the frames that have just gone.
            stack.sweep(0);
        }
    }

    private static boolean catches(Frame frame, Throwable exception) {
        if (frame.index() == Operation.PROLOGUE) {
            return false;
        }
        Code code = frame.code();
        if (code.counters != null && frame.isCounted()) {
            code.counters.countThrow(frame.index());
        }
        Observer observer = frame.stack.vm.options().observer();
        if (observer != null
                && !(exception instanceof Halt)
                && !code.method.owner().isAdapter()) {
            observer.threw(frame, exception);
        }
        return code.enterHandler(frame, exception);
    }
}
