package dev.unstack.benchmarks;

import dev.unstack.verifier.run.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process that ran to a successful end: the last line of each of its streams, and how long it took. */
record Finished(String lastOutput, String lastError, double milliseconds) {
    static Finished run(List<String> command) throws IOException, InterruptedException {
        try (ScratchFolder folder = new ScratchFolder()) {
            Path output = folder.path().resolve("output");
            Path error = folder.path().resolve("error");
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(error.toFile());
            long start = System.nanoTime();
            int status = builder.start().waitFor();
            double milliseconds = (System.nanoTime() - start) / 1e6;
            if (status != 0) {
                throw new IllegalStateException(
                        String.join(" ", command) + " exits with " + status + ":\n" + Files.readString(error));
            }
            return new Finished(lastLine(output), lastLine(error), milliseconds);
        }
    }

    private static String lastLine(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        return lines.isEmpty() ? "" : lines.get(lines.size() - 1);
    }
}
