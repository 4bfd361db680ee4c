package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.TranslationSettings;
import dev.unstack.verifier.tool.ShellTool;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name somebody else's tool to test. A command takes them in as a mixin. */
final class ToolArguments {
    @Option(
            names = "--through",
            paramLabel = "COMMAND",
            order = 40,
            description = "Compare with what this command makes of the jar {in} at the path {out}.")
    private @Nullable String command;

    @Option(
            names = "--tool-timeout",
            paramLabel = "SECONDS",
            order = 41,
            description = "Take the command to hang after this long. Default: ten times what it is seen to need.")
    private @Nullable Double timeout;

    /** The tool, or null if our own engines are to be tested. */
    @Nullable
    ShellTool tool(ComparisonOptions options) {
        if (command == null && timeout != null) {
            throw new BadInputException("--tool-timeout needs --through");
        } else if (command == null) {
            return null;
        }
        requireOneEngine("--through", options);
        return new ShellTool(command);
    }

    /** Two versions are compared on one engine, so no option may choose others. */
    static void requireOneEngine(String option, ComparisonOptions options) {
        TranslationSettings translation = options.translation();
        if (!options.machines().isEmpty()
                || options.jit() != null
                || translation.passes() != null
                || !translation.plugins().isEmpty()) {
            throw new BadInputException(option + " compares two versions of a program on java,"
                    + " so it excludes --machine, --jit, --passes and --plugin");
        } else if (options.hosts().size() > 1) {
            throw new BadInputException(
                    option + " compares two versions of a program on one JVM, so it takes one --host-java");
        }
    }

    @Nullable
    Duration time() {
        if (timeout != null && (timeout.isNaN() || timeout <= 0)) {
            throw new BadInputException("--tool-timeout must be more than 0 seconds, not " + timeout);
        }
        return timeout == null
                ? null
                : Limits.NONE.withTime(Duration.ofNanos((long) (timeout * 1e9))).time();
    }
}
