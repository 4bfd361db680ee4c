package dev.unstack.verifier.measure.trace;

import static java.util.Objects.requireNonNull;

import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.execute.Observer;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.trace.FrameReader.Contents;
import dev.unstack.verifier.stack.ScheduledMethod;
import dev.unstack.verifier.stack.StackMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Watches either interpreter, and hands on a {@link Step} for each instruction, in the order in which they start.
 *
 * <p>An engine tells of an instruction before it runs, so a step stays open until its frame is next heard of. A call
 * into traced code cannot wait that long: its step is closed as the callee starts, and has no result yet.
 */
public final class Tracer implements Observer {
    private static final int NONE = -1;

    /** An instruction that has started, and its frame as it was then. */
    private record Open(
            String thread, long frame, int depth, List<Step.Call> calls, Code code, int index, Contents before) {}

    private static final class GuestThread {
        final int number;
        final IntLongHashMap frameByDepth = new IntLongHashMap();

        @Nullable
        Open open;

        /** A return or a throw, which is held back until it is known where the thread goes on. */
        @Nullable
        Step leaving;

        GuestThread(int number) {
            this.number = number;
        }
    }

    private final Selection selection;
    private final Consumer<Step> sink;
    private final Values values = new Values();
    private final Map<CallStack, GuestThread> threads = new LinkedHashMap<>();
    private final Map<Code, FrameReader> readers = new HashMap<>();
    private final Map<MethodInfo, Boolean> included = new HashMap<>();
    private long frames;
    private long selected;
    private boolean isCut;
    private boolean isFinished;

    /** The sink is called on the guest's threads, one at a time. */
    public Tracer(Selection selection, Consumer<Step> sink) {
        this.selection = selection;
        this.sink = sink;
    }

    @Override
    public synchronized void entered(Frame frame) {
        GuestThread thread = threadOf(frame);
        release(thread, null);
        thread.frameByDepth.put(frame.depth, ++frames);
        // A constructor leaves its frame while a JDK class is being constructed, so a callee may be at the same depth.
        if (thread.open != null && (includes(frame.method().info()) || frame.depth <= thread.open.depth())) {
            closeAtCall(thread, frame);
        }
    }

    @Override
    public void executing(Frame frame) {
        if (!step(frame)) {
            // Outside the lock, since a stopped thread may never come back.
            throw frame.stack
                    .vm()
                    .process()
                    .stop(Exit.Ending.STEP_LIMIT, new IllegalStateException("the trace is full"));
        }
    }

    /** Returns whether there was room for the step. */
    private synchronized boolean step(Frame frame) {
        GuestThread thread = threadOf(frame);
        if (thread.leaving != null) {
            release(thread, reader(frame.code()).read(frame, NONE).operands());
        }
        Open open = thread.open;
        if (open != null && open.depth() == frame.depth) {
            close(thread, reader(frame.code()).read(frame, open.index()), null);
        }
        if (isFinished || !selects(thread, frame) || ++selected <= selection.skip()) {
            return true;
        }
        if (thread.open != null) {
            closeAtCall(thread, frame);
        }
        if (selected - selection.skip() > selection.limit()) {
            isCut = true;
            return false;
        }
        thread.open = new Open(
                Thread.currentThread().getName(),
                thread.frameByDepth.get(frame.depth),
                frame.depth,
                calls(frame),
                frame.code(),
                frame.index(),
                reader(frame.code()).read(frame, NONE));
        return true;
    }

    @Override
    public synchronized void returned(Frame frame) {
        String descriptor = frame.method().descriptor();
        GuestThread thread = threadOf(frame);
        if (thread.open != null && thread.open.depth() == frame.depth) {
            ValueType type = ValueType.of(descriptor.charAt(descriptor.lastIndexOf(')') + 1));
            thread.leaving = end(
                    thread,
                    thread.open.before().popping(type.slots()),
                    ("returns " + values.text(frame, 0, type)).strip());
        }
    }

    @Override
    public synchronized void threw(Frame frame, Throwable exception) {
        GuestThread thread = threadOf(frame);
        if (thread.open != null && thread.open.depth() == frame.depth) {
            thread.leaving = end(
                    thread,
                    thread.open.before().popping(Integer.MAX_VALUE),
                    "throws " + exception.getClass().getName());
        }
    }

    /** Closes the steps that the end of the program has left open, such as a call of {@code System.exit}. */
    public synchronized void finish() {
        for (GuestThread thread : threads.values()) {
            release(thread, null);
            if (thread.open != null) {
                close(thread, thread.open.before(), "has not completed");
            }
        }
        isFinished = true;
    }

    /** Whether the program was stopped because the limit was reached. */
    public synchronized boolean isCut() {
        return isCut;
    }

    private void closeAtCall(GuestThread thread, Frame callee) {
        Open open = requireNonNull(thread.open);
        Contents waiting = open.before().popping(reader(open.code()).argumentSlots(open.index()));
        close(thread, waiting, "enters " + MethodId.of(callee.method().info()));
    }

    private void close(GuestThread thread, Contents after, @Nullable String event) {
        sink.accept(end(thread, after, event));
    }

    private void release(GuestThread thread, @Nullable List<Step.Slot> resumedStack) {
        Step left = thread.leaving;
        thread.leaving = null;
        if (left != null) {
            sink.accept(left.resumingWith(resumedStack));
        }
    }

    private Step end(GuestThread thread, Contents after, @Nullable String event) {
        Open open = requireNonNull(thread.open);
        thread.open = null;
        FrameReader reader = reader(open.code());
        return new Step(
                open.thread(),
                open.frame(),
                open.depth(),
                open.calls(),
                MethodId.of(open.code().method.info()).toString(),
                reader.pc(open.index()),
                reader.instruction(open.index()),
                event,
                after.locals(),
                after.operands(),
                after.registers(),
                null);
    }

    /** An inlined instruction belongs to its own method and to each that it was inlined into. */
    private boolean selects(GuestThread thread, Frame frame) {
        if (selection.thread() != null && selection.thread() != thread.number) {
            return false;
        }
        for (Location place = frame.location(); place != null; place = place.caller()) {
            if (includes(place.method())) {
                return true;
            }
        }
        return false;
    }

    private boolean includes(MethodInfo method) {
        return included.computeIfAbsent(method, selection::includes);
    }

    private static List<Step.Call> calls(Frame top) {
        List<Step.Call> calls = new ArrayList<>();
        for (Frame frame = top; frame.depth > 0 && calls.size() < Step.MAX_CALLS; frame = frame.caller) {
            for (Location place = frame.location();
                    place != null && calls.size() < Step.MAX_CALLS;
                    place = place.caller()) {
                Integer line = place.line() < 0 ? null : place.line();
                calls.add(new Step.Call(
                        MethodId.of(place.method()).toString(), place.offset(), line, place.caller() != null));
            }
        }
        return calls;
    }

    private GuestThread threadOf(Frame frame) {
        return threads.computeIfAbsent(frame.stack, unused -> new GuestThread(threads.size()));
    }

    private FrameReader reader(Code code) {
        return readers.computeIfAbsent(code, this::newReader);
    }

    private FrameReader newReader(Code code) {
        if (code instanceof RegisterMethod registers) {
            return new RegisterReader(registers.registerCode(), values);
        }
        return code instanceof ScheduledMethod scheduled
                ? new ScheduledReader(scheduled.stackCode(), values)
                : new StackReader((StackMethod) code, values);
    }
}
