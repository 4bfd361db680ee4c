package dev.unstack.verifier.run;

import dev.unstack.verifier.run.files.Change;
import dev.unstack.verifier.run.files.Escape;
import dev.unstack.verifier.run.files.View;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The views of the files that the runs of one comparison have, and what is left of them afterwards: one that may be
 * made real, and a few to show where files differ. Threads may share this.
 */
public final class Views {
    /** A view needs the file system of Linux, macOS or another Unix. Elsewhere, runs use the real files. */
    public static final boolean ARE_AVAILABLE =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    /** How many different sets of changed files stay on disk. Runs that leave the same files share one. */
    private static final int MOST_RETAINED = 8;

    private record Ended(View view, FileEffects effects) {}

    private final Path scratch;
    private final Set<Escape> escapes = ConcurrentHashMap.newKeySet();

    // Guarded by this. The least recently seen comes first.
    private final Map<List<Change>, Ended> retained = new LinkedHashMap<>(MOST_RETAINED, 1, true);
    private @Nullable Ended kept;
    private boolean isKeptFromRealJvm;

    /** The views lie in a {@link ScratchFolder}, and go with it. */
    Views(Path scratch) {
        this.scratch = scratch;
    }

    /** Has some work make its runs in views, and then leaves the files as the one that is kept has left them. */
    public static <R> R around(Function<Isolation, R> work) {
        try (ScratchFolder scratch = new ScratchFolder()) {
            Views views = new Views(scratch.path());
            R result = work.apply(views.isolation().keeping(true));
            views.commit();
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives each run a view, whose changes are then dropped. */
    public Isolation isolation() {
        return ARE_AVAILABLE ? new Isolation(this, false, false) : Isolation.NONE;
    }

    /** What any run so far has used beyond its view. */
    public Set<Escape> escapes() {
        return Set.copyOf(escapes);
    }

    /** What the kept run did: the first to end on a real JVM, or else on the stack interpreter. Null if none has. */
    public synchronized @Nullable FileEffects kept() {
        return kept == null ? null : kept.effects();
    }

    /** Makes the real files as the kept run has left them. An interrupt does not stop that halfway. */
    public synchronized void commit() throws IOException {
        if (kept == null) {
            return;
        }
        View view = kept.view();
        CompletableFuture<Void> done = new CompletableFuture<>();
        new Thread(() -> {
                    try {
                        view.commit();
                        done.complete(null);
                    } catch (IOException | RuntimeException | Error e) {
                        done.completeExceptionally(e);
                    }
                })
                .start();
        try {
            done.join();
        } catch (CompletionException e) {
            throw new IOException("cannot leave the files as the program did: " + e.getCause(), e.getCause());
        }
    }

    Path scratch() {
        return scratch;
    }

    View create(boolean confined) throws IOException {
        return View.create(scratch, confined);
    }

    /**
     * Reads a view whose run has ended, and closes it unless it is still of use.
     *
     * @param candidate who made the run, if that may be kept
     */
    Outcome conclude(View view, Outcome outcome, List<String> ignored, @Nullable Contender candidate)
            throws IOException {
        escapes.addAll(view.escapes());
        FileEffects effects = effectsOf(view, outcome.isComplete() ? view.changes() : List.of(), ignored);
        return outcome.leaving(retain(new Ended(view, effects), outcome.isComplete() ? candidate : null));
    }

    private static FileEffects effectsOf(View view, List<Change> changes, List<String> ignored) throws IOException {
        List<Change> compared = new ArrayList<>();
        Map<String, Path> contents = new HashMap<>();
        for (Change change : changes) {
            Change shown = change;
            if (change.hasContent()) {
                Path content = view.contentOf(change);
                if (!ignored.isEmpty() && Files.isReadable(content)) {
                    content = blanked(content, ignored, view.folder().resolve("blanked-" + compared.size()));
                    shown = change.withContentOf(content);
                }
                contents.put(shown.content(), content);
            }
            compared.add(shown);
        }
        return new FileEffects(compared, contents, view.escapes(), view.hasHeld());
    }

    private static Path blanked(Path file, List<String> ignored, Path copy) throws IOException {
        try (OutputStream sink = new BufferedOutputStream(Files.newOutputStream(copy));
                OutputStream blanking = Blanking.of(ignored, sink)) {
            Files.copy(file, blanking);
        }
        return copy;
    }

    private synchronized FileEffects retain(Ended run, @Nullable Contender candidate) throws IOException {
        List<Ended> dropped = new ArrayList<>(List.of(run));
        boolean isRealJvm = candidate instanceof HostJvm;
        boolean isReference = candidate instanceof OwnEngine engine && !engine.translates();
        if ((isRealJvm && !isKeptFromRealJvm) || (isReference && kept == null)) {
            if (kept != null) {
                dropped.add(kept);
            }
            kept = run;
            isKeptFromRealJvm = isRealJvm;
        }
        FileEffects effects = run.effects();
        Ended alike = effects.contents().isEmpty() ? run : retained.computeIfAbsent(effects.changes(), unused -> run);
        if (retained.size() > MOST_RETAINED) {
            dropped.add(retained.remove(retained.keySet().iterator().next()));
        }
        for (Ended each : dropped) {
            if (!each.equals(kept) && !retained.containsValue(each)) {
                each.view().close();
            }
        }
        return new FileEffects(effects.changes(), alike.effects().contents(), effects.escapes(), effects.held());
    }
}
