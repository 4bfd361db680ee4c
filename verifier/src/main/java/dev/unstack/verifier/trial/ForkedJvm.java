package dev.unstack.verifier.trial;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.trial.Result.Ending;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/**
 * A real JVM that is started anew for each run, and gets no input. It runs {@code main} methods from a class path.
 *
 * @param command the {@code java} executable and its options
 */
public record ForkedJvm(List<String> command) implements Machine {
    @Override
    public String name() {
        return JAVA;
    }

    @Override
    public Result run(Subject subject, Budget budget) {
        if (!(subject.entry() instanceof Entry.Main main) || !(subject.classes() instanceof ClassPath classPath)) {
            throw new IllegalArgumentException("java starts only a main method on a class path");
        }
        List<String> words = new ArrayList<>(command);
        words.add("-cp");
        words.add(classPath.entries().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        words.add(main.className());
        words.addAll(main.arguments());
        try {
            Process process = new ProcessBuilder(words).start();
            try {
                return Deadline.within(budget.time(), () -> await(process));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Result await(Process process) throws Exception {
        try (OutputStream input = process.getOutputStream()) {
            input.flush();
        }
        FutureTask<String> errors = new FutureTask<>(() -> drain(process.getErrorStream()));
        new Thread(errors).start();
        String output = drain(process.getInputStream());
        return new Result(Ending.EXITED, String.valueOf(process.waitFor()), output, errors.get());
    }

    private static String drain(InputStream stream) throws IOException {
        CapturedOutput captured = new CapturedOutput();
        stream.transferTo(captured);
        return captured.text();
    }
}
