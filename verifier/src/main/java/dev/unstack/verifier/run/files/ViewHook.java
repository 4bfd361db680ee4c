package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import java.io.IOException;
import java.util.Objects;

/**
 * A hook that acts only on a thread that is in a view, and does so outside it.
 *
 * <p>Hooks are classes and not lambdas, which every JVM of a comparison would have to link as it starts.
 */
abstract class ViewHook implements Patch.Hook {
    /** An exception that the program is meant to get, unlike a failure of the view. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(Throwable cause) {
            super(cause);
        }
    }

    @Override
    public final void run(Invocation call) throws Throwable {
        ThreadViews.State state = ThreadViews.OF_PROCESS.state();
        ActiveView view = ThreadViews.OF_PROCESS.viewOf(state);
        if (view == null) {
            return;
        }
        state.outside = true;
        try {
            run(call, view);
        } catch (Refusal e) {
            throw Objects.requireNonNull(e.getCause());
        } catch (IOException | RuntimeException | LinkageError e) {
            view.fail(e.toString());
            throw e;
        } finally {
            state.outside = false;
        }
    }

    abstract void run(Invocation call, ActiveView view) throws IOException, Refusal;

    static <T> T argument(Invocation call, int index, Class<T> type) {
        return type.cast(Objects.requireNonNull(call.argument(index)));
    }
}
