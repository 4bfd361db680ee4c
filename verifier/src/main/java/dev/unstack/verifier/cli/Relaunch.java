package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.run.EngineJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the command again in a JVM that has the options it asks for, such as {@code -Xmx}. The launcher passes those
 * on itself, so this is for {@code java -jar} and for argument files.
 */
final class Relaunch {
    /** The property that says how many of the command's options this JVM was started with. */
    private static final String PASSED_ON = "unstack.jvmOptions";

    /** The property that names a file which the new JVM deletes, to show that it has started. */
    private static final String TOKEN = "unstack.startToken";

    /** What {@code java} exits with when it cannot start, and also what a command or a program may. */
    private static final int MAY_NOT_HAVE_STARTED = 1;

    private Relaunch() {}

    static boolean isNeededFor(List<String> jvmOptions) throws IOException {
        // They are cleared, since the program would see them.
        String token = System.clearProperty(TOKEN);
        if (token != null) {
            Files.deleteIfExists(Path.of(token));
        }
        String passedOn = System.clearProperty(PASSED_ON);
        return jvmOptions.size() != (passedOn == null ? 0 : Integer.parseInt(passedOn));
    }

    static int with(List<String> tuning, List<String> jvmOptions, List<String> words)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(tuning);
        options.addAll(jvmOptions);
        options.add("-D" + PASSED_ON + "=" + jvmOptions.size());
        Path token = Files.createTempFile("unstack", ".starting");
        token.toFile().deleteOnExit();
        options.add("-D" + TOKEN + "=" + token);
        List<String> command = EngineJvm.command(options, System.getProperty("java.class.path"), Main.class);
        command.addAll(words);
        Process process = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroy();
            process.onExit().join();
        }));
        int status = process.waitFor();
        if (status == MAY_NOT_HAVE_STARTED && Files.exists(token)) {
            throw new BadInputException("java does not start with " + String.join(" ", jvmOptions));
        }
        return status;
    }
}
