package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.EngineJvm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the command again in a JVM that has the options it asks for, such as {@code -Xmx}. The launcher passes those
 * on itself, so this is for {@code java -jar} and for argument files.
 */
final class Relaunch {
    /** The property that says how many of the command's options this JVM was started with. */
    private static final String PASSED_ON = "unstack.jvmOptions";

    private Relaunch() {}

    static boolean isNeededFor(List<String> jvmOptions) {
        // It is cleared, since the program would see it.
        String passedOn = System.clearProperty(PASSED_ON);
        return jvmOptions.size() != (passedOn == null ? 0 : Integer.parseInt(passedOn));
    }

    static int with(List<String> tuning, List<String> jvmOptions, List<String> words)
            throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(tuning);
        options.addAll(jvmOptions);
        options.add("-D" + PASSED_ON + "=" + jvmOptions.size());
        List<String> command = EngineJvm.command(options, System.getProperty("java.class.path"), Main.class);
        command.addAll(words);
        Process process = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroy();
            process.onExit().join();
        }));
        return process.waitFor();
    }
}
