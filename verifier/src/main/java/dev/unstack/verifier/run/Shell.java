package dev.unstack.verifier.run;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The system's shell. */
public final class Shell {
    private static final boolean IS_WINDOWS = File.separatorChar == '\\';

    private Shell() {}

    /** A path as one word of a command line. */
    public static String quote(Path path) {
        return IS_WINDOWS ? "\"" + path + "\"" : "'" + path.toString().replace("'", "'\\''") + "'";
    }

    /** Runs a command line with no input. What it prints on either stream is the outcome's errors. */
    public static Outcome run(String line, Duration time) throws IOException {
        long start = System.nanoTime();
        List<String> command = IS_WINDOWS ? List.of("cmd", "/c", line) : List.of("/bin/sh", "-c", line);
        try (ProcessTree process = new ProcessTree(new ProcessBuilder(command).redirectErrorStream(true))) {
            process.root().getOutputStream().close();
            Pump printed = new Pump(process.root().getInputStream(), new Capture("tool", null), List.of());
            boolean hasEnded = false;
            while (!hasEnded && System.nanoTime() - start < time.toNanos()) {
                hasEnded = process.awaitBriefly();
                process.noteDescendants();
            }
            process.kill();
            Outcome outcome = hasEnded ? Outcome.exited(process.root().exitValue()) : Outcome.outOfTime(time);
            return outcome.printing(Output.NONE, printed.finish()).taking(Duration.ofNanos(System.nanoTime() - start));
        } catch (InterruptedException e) {
            throw Deadline.cancelled();
        }
    }
}
