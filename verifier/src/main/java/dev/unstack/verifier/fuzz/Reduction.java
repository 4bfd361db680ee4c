package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The shrinking of a user's own program. */
public interface Reduction extends Closeable {
    /**
     * Returns null if the program, once it is laid out for shrinking, does not go wrong.
     *
     * @param mustStop whether to settle for the smallest program so far
     * @param watcher is shown each smaller program
     */
    @Nullable
    Reproducer run(BooleanSupplier mustStop, Consumer<ClassFiles> watcher) throws IOException;

    /** The resources that the shrunk program still needs. They can be read until this is closed. */
    Map<String, Path> resources();
}
