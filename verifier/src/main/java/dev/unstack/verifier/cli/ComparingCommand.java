package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.HostJvm;
import dev.unstack.verifier.compare.JitSettings;
import dev.unstack.verifier.compare.Limits;
import dev.unstack.verifier.run.JavaOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that sets the engines beside the real JVM, with the options that choose them. */
abstract class ComparingCommand extends UnstackCommand {
    @Option(names = "--jit", order = 50, description = "Add the JIT as one more engine.")
    private boolean jit;

    @Option(names = "--no-host", order = 51, description = "Leave out the real JVM.")
    private boolean noHost;

    @Option(
            names = "--host-java",
            paramLabel = "PATH",
            order = 52,
            description = "The java executable, or the JDK, to compare with.")
    private @Nullable Path hostJava;

    @Option(
            names = "--host-option",
            paramLabel = "OPT",
            order = 53,
            description = "An option for the real JVM alone. May be repeated.")
    private List<String> hostOptions = new ArrayList<>();

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            order = 54,
            description = "Give up when an interpreter has executed N instructions.")
    private @Nullable Long maxSteps;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 55,
            description = "Give up when an engine has run this long.")
    private @Nullable Double timeout;

    final ComparisonOptions comparisonOptions() {
        return new ComparisonOptions(translation(), jitSettings(), host(), limits(), false, false, false);
    }

    private @Nullable JitSettings jitSettings() {
        if (!jit) {
            return null;
        }
        JitSettings settings = javaArguments().jit();
        if (settings == null) {
            throw new BadInputException("--jit and -Xint exclude each other");
        }
        // At the usual threshold a short program would never reach the compiler. And a log would be output that the
        // other engines do not have.
        boolean waitsForHeat =
                javaArguments().has(JavaOption.MODE) || javaArguments().has(JavaOption.THRESHOLD);
        return new JitSettings(settings.compilesAll() || !waitsForHeat, settings.client(), settings.threshold(), false);
    }

    private @Nullable HostJvm host() {
        if (noHost) {
            if (hostJava != null || !hostOptions.isEmpty()) {
                throw new BadInputException("--no-host excludes --host-java and --host-option");
            }
            return null;
        }
        Path java = hostJava == null ? HostJvm.current().java() : hostJava;
        return new HostJvm(Files.isDirectory(java) ? java.resolve("bin/java") : java, hostOptions);
    }

    private Limits limits() {
        if (maxSteps != null && maxSteps <= 0) {
            throw new BadInputException("--max-steps must be at least 1, not " + maxSteps);
        }
        if (timeout != null && (timeout.isNaN() || timeout <= 0)) {
            throw new BadInputException("--timeout must be more than 0 seconds, not " + timeout);
        }
        return new Limits(
                maxSteps == null ? 0 : maxSteps, timeout == null ? null : Duration.ofNanos((long) (timeout * 1e9)));
    }
}
