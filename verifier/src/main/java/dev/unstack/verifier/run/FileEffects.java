package dev.unstack.verifier.run;

import dev.unstack.verifier.run.files.Change;
import dev.unstack.verifier.run.files.Escape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a run did in its view of the files, and beyond it. Only the changes are compared.
 *
 * @param changes sorted by path; empty unless the run came to its own end
 * @param contents by its digest, where the content of each created or changed file was put
 * @param held false if a child process or native code may have missed what the run had changed
 */
public record FileEffects(List<Change> changes, Map<String, Path> contents, Set<Escape> escapes, boolean held) {
    public static final FileEffects NONE = new FileEffects(List.of(), Map.of(), Set.of(), true);

    /** Where a changed file can be read, or null if it has no content or that has since been dropped. */
    public @Nullable Path contentOf(Change change) {
        Path content = contents.get(change.content());
        return content != null && Files.isReadable(content) ? content : null;
    }

    /** Words that can follow "the program uses", such as "a child process and a connection". */
    public static String describe(Set<Escape> escapes) {
        return escapes.stream().sorted().map(Escape::description).collect(Collectors.joining(" and "));
    }
}
