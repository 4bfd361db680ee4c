package dev.unstack.verifier.compare.diagnose;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Observer;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.verifier.compare.diagnose.Event.Kind;
import dev.unstack.verifier.run.Probe;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Watches one run on an interpreter, and either records a trace of each thread or describes one event in full. */
final class EventRecorder implements Probe, Observer {
    /** Of all threads together. That is 128 MB. */
    static final int MAX_EVENTS = 16_000_000;

    private static final int NONE = -1;

    private final int wantedThread;
    private final int wantedIndex;
    private final IdentityHashMap<Code, CodeView> views = new IdentityHashMap<>();
    private final IdentityHashMap<Thread, ThreadState> threads = new IdentityHashMap<>();
    private final List<EventLog> traces = new ArrayList<>();
    private final IntObjectHashMap<Site> sitesByAction = new IntObjectHashMap<>();
    private UnaryOperator<String> blurring = UnaryOperator.identity();
    private int eventCount;
    private @Nullable Event found;

    private static final class ThreadState {
        final EventLog trace = new EventLog();
        long steps;

        /** Whether the last event is a call that has neither entered guest code nor come back. */
        boolean isCalling;

        @Nullable
        Throwable lastThrown;
    }

    private EventRecorder(int wantedThread, int wantedIndex) {
        this.wantedThread = wantedThread;
        this.wantedIndex = wantedIndex;
    }

    static EventRecorder recording() {
        return new EventRecorder(NONE, NONE);
    }

    static EventRecorder seeking(int thread, int index) {
        return new EventRecorder(thread, index);
    }

    /** Has printed values compared by what a function leaves of their text. */
    synchronized EventRecorder blurring(UnaryOperator<String> function) {
        blurring = function;
        return this;
    }

    /** One of the sites that do what an action of a trace stands for. */
    synchronized Site siteOf(int action) {
        return sitesByAction.get(action);
    }

    synchronized List<EventLog> traces() {
        return List.copyOf(traces);
    }

    /** The event that was sought, or null if its thread ended before it. */
    synchronized @Nullable Event found() {
        return found;
    }

    @Override
    public VmOptions configure(VmOptions options) {
        return options.withObserver(this);
    }

    /** A call that reaches guest code may be inlined. */
    @Override
    public synchronized void entered(Frame frame) {
        excuseCall(state());
    }

    @Override
    public synchronized void executing(Frame frame) {
        ThreadState state = state();
        state.steps++;
        CodeView view = viewOf(frame);
        Site site = view.site(frame.index());
        state.isCalling = site != null && site.kind() == Kind.CALL;
        if (site != null) {
            note(state, frame, site, view.operands(frame, site));
        }
    }

    /** Only the first frame that an exception reaches counts, since the others may be inlined. */
    @Override
    public synchronized void threw(Frame frame, Throwable exception) {
        ThreadState state = state();
        excuseCall(state);
        if (exception != state.lastThrown) {
            state.lastThrown = exception;
            boolean mayBecomeJump = viewOf(frame).isExplicitThrow(frame.index());
            note(
                    state,
                    frame,
                    new Site(Kind.THROW, exception.getClass().getName(), List.of(), mayBecomeJump),
                    List.of());
        }
    }

    private static void excuseCall(ThreadState state) {
        if (state.isCalling) {
            state.trace.markLastRemovable();
            state.isCalling = false;
        }
    }

    private void note(ThreadState state, Frame frame, Site site, List<String> values) {
        if (state.trace.size() == wantedIndex && traces.indexOf(state.trace) == wantedThread) {
            found = viewOf(frame).describe(frame.index(), site, values, state.steps - 1);
            throw new CancellationException("the event has been found");
        } else if (++eventCount > MAX_EVENTS) {
            traces.forEach(EventLog::cut);
            throw new CancellationException("the trace is full");
        }
        int action = 31 * site.target().hashCode() + site.kind().ordinal();
        sitesByAction.getIfAbsentPut(action, site);
        List<String> compared = site.isOutput() ? values.stream().map(blurring).toList() : values;
        state.trace.add(action, compared.hashCode(), site.isRemovable());
    }

    private CodeView viewOf(Frame frame) {
        return views.computeIfAbsent(frame.code(), CodeView::new);
    }

    private ThreadState state() {
        return threads.computeIfAbsent(Thread.currentThread(), thread -> {
            ThreadState state = new ThreadState();
            traces.add(state.trace);
            return state;
        });
    }
}
