package dev.unstack.verifier.tool;

import dev.unstack.verifier.run.Runner;
import java.nio.file.Path;
import java.util.List;

/** Makes the runner of a program that lies on disk. */
@FunctionalInterface
public interface Launcher {
    Runner runnerOf(List<Path> classPath, String mainClass);
}
