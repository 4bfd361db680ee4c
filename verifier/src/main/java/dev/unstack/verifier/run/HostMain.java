package dev.unstack.verifier.run;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Runs a {@code main} method on the real JVM that this process runs on, with its classes loaded afresh. It borrows the
 * standard streams, so the process must do nothing else. It suits a program that starts no thread and does not exit.
 */
final class HostMain {
    private HostMain() {}

    static Outcome run(Program program, List<String> ignored, Duration time) {
        Capture output = new Capture("output", null);
        Capture errors = new Capture("errors", null);
        Outcome outcome;
        try (PrintStream out = new PrintStream(Blanking.of(ignored, output), true, Charset.defaultCharset());
                PrintStream err = new PrintStream(Blanking.of(ignored, errors), true, Charset.defaultCharset())) {
            System.setOut(out);
            System.setErr(err);
            outcome =
                    Deadline.within(time, () -> Outcome.exited(call(program))).orElseGet(() -> Outcome.outOfTime(time));
        }
        return outcome.isComplete() ? outcome.printing(output.output(), errors.output()) : outcome;
    }

    private static int call(Program program) {
        try (URLClassLoader loader = new URLClassLoader("app", urlsOf(program), ClassLoader.getPlatformClassLoader())) {
            loader.setDefaultAssertionStatus(false);
            Thread.currentThread().setContextClassLoader(loader);
            Method main = loader.loadClass(program.mainClass()).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) program.arguments().toArray(String[]::new));
            return 0;
        } catch (InvocationTargetException e) {
            return reportUncaught(e.getTargetException());
        } catch (ReflectiveOperationException | LinkageError e) {
            return reportUncaught(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static URL[] urlsOf(Program program) throws IOException {
        return FileUtils.toURLs(program.classPath().stream().map(Path::toFile).toArray(File[]::new));
    }

    /** The frames would be ours as much as the program's. */
    private static int reportUncaught(Throwable thrown) {
        System.err.println("Exception in thread \"main\" " + thrown);
        return 1;
    }
}
