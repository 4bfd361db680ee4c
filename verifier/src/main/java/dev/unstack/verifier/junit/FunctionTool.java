package dev.unstack.verifier.junit;

import dev.unstack.verifier.run.Deadline;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import dev.unstack.verifier.tool.Jars;
import dev.unstack.verifier.tool.Tool;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;

/** A function from one class file to another, as a tool that runs in this process. */
record FunctionTool(UnaryOperator<byte[]> function) implements Tool {
    @Override
    public Outcome apply(Path in, Path out, Duration time) throws IOException {
        long start = System.nanoTime();
        URL[] jar = {in.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(jar, function.getClass().getClassLoader())) {
            return Deadline.within(time, () -> Uncheck.get(() -> rewrite(in, out, loader)))
                    .orElseGet(() -> Outcome.outOfTime(time))
                    .taking(Duration.ofNanos(System.nanoTime() - start));
        }
    }

    /** The thread's context loader sees the classes, for a transformer that has to look up their hierarchy. */
    private Outcome rewrite(Path in, Path out, ClassLoader loader) throws IOException {
        Thread.currentThread().setContextClassLoader(loader);
        Map<String, byte[]> files = Jars.read(in);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            try {
                // As with a ClassFileTransformer, null means that the class stays as it is.
                file.setValue(Objects.requireNonNullElse(
                        function.apply(file.getValue().clone()), file.getValue()));
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                StringWriter trace = new StringWriter();
                e.printStackTrace(new PrintWriter(trace));
                return Outcome.exited(1)
                        .printing(Output.NONE, Output.of("It fails on " + file.getKey() + "\n" + trace));
            }
        }
        Jars.write(files, out);
        return Outcome.exited(0);
    }
}
