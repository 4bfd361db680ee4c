package dev.unstack.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The real programs in {@code src/workloads}, where the script {@code bench} has compiled them. */
public final class Workloads {
    /** Holds the package {@code guest}. */
    public static final String GUEST_CLASSES = "conformance-tests/target/benchmark-classes";

    public static final String CLASS_PATH = String.join(
            File.pathSeparator,
            "conformance-tests/target/benchmark-workloads",
            "conformance-tests/target/workload-libraries/*");

    private Workloads() {}

    public static List<String> all() throws IOException {
        try (Stream<Path> sources = Files.list(Path.of("conformance-tests/src/workloads"))) {
            return sources.map(source -> source.getFileName().toString().replace(".java", ""))
                    .filter(name -> !name.equals("Timed"))
                    .sorted()
                    .toList();
        }
    }

    public static List<String> namedOrAll(List<String> names) throws IOException {
        return names.isEmpty() ? all() : names;
    }
}
