package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.EngineJvm;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the command again in a JVM that has the options it asks for, such as {@code -Xmx}. The launcher passes those
 * on itself, so this is for {@code java -jar} and for argument files.
 */
final class Relaunch {
    /** Marks the second JVM, which must not start a third however it reports its options. */
    private static final String MARK = "unstack.relaunched";

    private Relaunch() {}

    static boolean isNeededFor(List<String> jvmOptions) {
        return !jvmOptions.isEmpty()
                && System.clearProperty(MARK) == null
                && !ManagementFactory.getRuntimeMXBean().getInputArguments().containsAll(jvmOptions);
    }

    static int with(List<String> jvmOptions, List<String> words) throws IOException, InterruptedException {
        List<String> options = new ArrayList<>(jvmOptions);
        options.add("-D" + MARK);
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
