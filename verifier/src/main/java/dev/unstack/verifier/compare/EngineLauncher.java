package dev.unstack.verifier.compare;

import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts runs in child processes, one at a time, with the same standard input and within the same limits. */
final class EngineLauncher implements AutoCloseable {
    private final ScratchFolder folder = new ScratchFolder();
    private final SharedInput input;
    private int started;

    EngineLauncher(InputStream standardInput) throws IOException {
        input = new SharedInput(standardInput, folder.file("input"));
    }

    EngineRun onHost(HostJvm host, Program program, @Nullable Duration timeout)
            throws IOException, InterruptedException {
        return launch(EngineKind.HOST, host.command(program), nextFile("report"), timeout);
    }

    EngineRun onEngine(EngineRequest request, @Nullable Duration timeout) throws IOException, InterruptedException {
        Path requestFile = nextFile("request");
        Path reportFile = nextFile("report");
        Messages.write(requestFile, request);
        List<String> options = new ArrayList<>(
                request.engine() == EngineKind.JIT ? EngineJvm.mixedOptions() : EngineJvm.interpreterOptions());
        options.addAll(request.program().hostOptions());
        List<String> command = EngineJvm.command(options, EngineJvm.engineClassPath(), EngineProcess.class);
        command.addAll(List.of(
                requestFile.toString(), reportFile.toString(), input.recording().toString()));
        return launch(request.engine(), command, reportFile, timeout);
    }

    /** Makes sure that a JVM starts with these options, so that a mistyped one is not taken for a difference. */
    void checkStarts(Path java, List<String> options) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of(java.toString()));
        command.addAll(options);
        String words = String.join(" ", command);
        command.add("-version");
        try {
            Outcome outcome = launch(EngineKind.HOST, command, nextFile("report"), Duration.ofMinutes(1))
                    .outcome();
            if (outcome.exitCode() != 0) {
                String complaint = outcome.standardOutput().beginning()
                        + outcome.standardError().beginning();
                throw new BadInputException(words + " does not start: " + complaint.strip());
            }
        } catch (IOException e) {
            throw new BadInputException(words + " does not start: " + e.getMessage(), e);
        }
    }

    private EngineRun launch(EngineKind engine, List<String> command, Path reportFile, @Nullable Duration timeout)
            throws IOException, InterruptedException {
        Path output = nextFile("output");
        Path error = nextFile("error");
        started++;
        ProcessTree process = new ProcessTree(
                new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(error.toFile()));
        String limitReached;
        try (process) {
            input.feed(process.root());
            limitReached = await(process, timeout, output, error);
        }
        Outcome outcome = new Outcome(
                Output.read(output), Output.read(error), process.root().exitValue());
        EngineReport report =
                Files.exists(reportFile) ? Messages.read(reportFile, EngineReport.class) : EngineReport.EMPTY;
        return new EngineRun(engine, outcome, output, error, report, limitReached);
    }

    /** Returns the limit that was reached, or null when the process has ended by itself. */
    private static @Nullable String await(ProcessTree process, @Nullable Duration timeout, Path output, Path error)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!process.awaitBriefly()) {
            if (timeout != null && Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
                return "did not end within "
                        + BigDecimal.valueOf(timeout.toMillis(), 3)
                                .stripTrailingZeros()
                                .toPlainString() + " s";
            }
            if (Files.size(output) + Files.size(error) > Limits.MAX_OUTPUT) {
                return "printed more than " + (Limits.MAX_OUTPUT >> 20) + " MiB";
            }
        }
        return null;
    }

    private Path nextFile(String role) {
        return folder.file(started + "." + role);
    }

    @Override
    public void close() throws IOException {
        input.close();
        folder.close();
    }
}
