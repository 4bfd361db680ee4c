package dev.unstack.verifier.fuzz;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.tool.Jars;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A finding that an earlier campaign has saved.
 *
 * @param passes those that it needs, if it is about our own engines
 */
public record EarlierFinding(Path folder, Fault fault, String mainClass, List<String> passes, boolean isOfTool) {
    /** The keys of {@code finding.json} that matter here. Those of an older release lack most. */
    private record Saved(
            @Nullable String seed,
            @Nullable Fault fault,
            @Nullable String mainClass,
            @Nullable List<String> passes,
            @Nullable String tool,
            @Nullable Diagnosis diagnosis) {}

    /** Gives nothing for a folder that holds no generated program, or no finding at all. */
    static Optional<EarlierFinding> in(Path folder) {
        Saved saved;
        try {
            saved = new Gson().fromJson(Files.readString(folder.resolve(FindingFolder.DESCRIPTION)), Saved.class);
        } catch (IOException | JsonParseException unreadable) {
            return Optional.empty();
        }
        if (saved == null || saved.seed() == null || !Files.isDirectory(folder.resolve(FindingFolder.CLASSES))) {
            return Optional.empty();
        }
        String mainClass = Objects.requireNonNullElse(saved.mainClass(), GeneratedProgram.MAIN_CLASS);
        if (saved.fault() != null) {
            List<String> passes = Objects.requireNonNullElse(saved.passes(), List.of());
            return Optional.of(new EarlierFinding(folder, saved.fault(), mainClass, passes, saved.tool() != null));
        }
        return Optional.ofNullable(saved.diagnosis())
                .map(Diagnosis::culprit)
                .map(culprit ->
                        new EarlierFinding(folder, Triage.faultOf(culprit), mainClass, List.of(culprit.pass()), false));
    }

    public ClassFiles classes() {
        try {
            return Jars.classesAmong(Jars.read(folder.resolve(FindingFolder.CLASSES)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
