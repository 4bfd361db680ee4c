package dev.unstack.verifier.run.files;

import dev.unstack.regvm.execute.WeakIdentityMap;
import dev.unstack.regvm.patch.Patch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which view each thread of this process is in. */
final class ThreadViews {
    static final ThreadViews OF_PROCESS = new ThreadViews();

    /** One thread's state. */
    static final class State {
        @Nullable
        ActiveView view;

        /** Whether the thread runs our own code, which sees the real files. */
        boolean outside;

        /** The last path that java.io was given in place of the program's, which its message must not show. */
        String physical = "";

        String given = "";

        /** The views to go back to, after the tasks of a fork-join pool that the thread is inside. */
        final List<@Nullable ActiveView> suspended = new ArrayList<>();
    }

    private static final ThreadLocal<State> STATES = new InheritableThreadLocal<>() {
        @Override
        protected State initialValue() {
            return new State();
        }

        @Override
        protected State childValue(State parent) {
            var child = new State();
            child.view = parent.view;
            return child;
        }
    };

    /** The view of threads that have none of their own. Without it they see the real files. */
    private volatile @Nullable ActiveView fallback;

    private ThreadViews() {}

    State state() {
        return STATES.get();
    }

    @Nullable
    ActiveView viewOf(State state) {
        return state.outside ? null : state.view != null ? state.view : fallback;
    }

    boolean hasFallback() {
        return fallback != null;
    }

    void setFallback(ActiveView view) {
        fallback = view;
    }

    /** Patches that make a task of a fork-join pool run in the view where it was made, as a pool is shared. */
    List<Patch> taskPatches() {
        String task = "java.util.concurrent.ForkJoinTask";
        var views = new WeakIdentityMap<Object, ActiveView>();
        Patch.Hook made = invocation -> {
            ActiveView view = state().view;
            if (view != null) {
                views.add(Objects.requireNonNull(invocation.receiver()), view);
            }
        };
        Patch.Hook started = invocation -> {
            State state = state();
            state.suspended.add(state.view);
            state.view = views.get(Objects.requireNonNull(invocation.receiver()));
        };
        Patch.Hook ended = invocation -> {
            State state = state();
            if (!state.suspended.isEmpty()) {
                state.view = state.suspended.remove(state.suspended.size() - 1);
            }
        };
        return List.of(
                Patch.after(task, "<init>(", made),
                Patch.before(task, "doExec(", started),
                Patch.after(task, "doExec(", ended));
    }
}
