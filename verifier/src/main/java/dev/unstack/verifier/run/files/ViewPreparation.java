package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Puts a whole JVM into the view whose folder is the argument. {@link View#request} names it. */
public final class ViewPreparation implements Preparation {
    public ViewPreparation() {}

    @Override
    public List<Patch> prepare(String folder) throws IOException {
        var view = new ActiveView(Path.of(folder), true);
        ThreadViews.OF_PROCESS.setFallback(view);
        return patches(view.confined);
    }

    static List<Patch> patches(boolean confining) {
        // Loaded now, since a hook that is asked for them could not tell that the loading is its own.
        ThreadViews.OF_PROCESS.state();
        List<Patch> patches = new ArrayList<>(IoHooks.patches());
        patches.addAll(NioHooks.patches());
        patches.addAll(EscapeHooks.patches());
        if (confining) {
            patches.addAll(EscapeHooks.confiningPatches());
        }
        return patches;
    }
}
