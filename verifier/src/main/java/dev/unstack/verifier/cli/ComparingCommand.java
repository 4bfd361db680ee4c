package dev.unstack.verifier.cli;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.JavaOption;
import dev.unstack.verifier.run.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** A command that sets the engines beside the real JVM, with the options that choose them. */
abstract class ComparingCommand extends UnstackCommand {
    /** The options of {@code java} that say which program runs. Both sides must run the same. */
    private static final Pattern NAMES_THE_PROGRAM = Pattern.compile(
            "(-cp|-classpath|--class-path|-Djava\\.class\\.path|-jar|-m|--module|-p|--module-path|--source)([= ].*)?");

    @Option(
            names = "--machine",
            split = ",",
            paramLabel = "NAME",
            order = 49,
            description = "Add machines: stack-opt, accumulator, two-address, register-K.")
    private List<String> machineNames = new ArrayList<>();

    @Option(names = "--jit", order = 50, description = "Add the JIT as one more engine.")
    private boolean jit;

    @Option(names = "--no-host", order = 51, description = "Leave out the real JVM.")
    private boolean noHost;

    @Option(
            names = "--host-java",
            paramLabel = "PATH",
            order = 52,
            description = "The java executable, or the JDK, to compare with. May be repeated.")
    private List<Path> hostJavas = new ArrayList<>();

    @Option(
            names = "--host-option",
            paramLabel = "OPT",
            order = 53,
            description = "An option for the --host-java before it, or else for every real JVM. May be repeated.")
    private List<String> hostOptions = new ArrayList<>();

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            order = 54,
            description = "Give up when the stack interpreter has executed N instructions.")
    private @Nullable Long maxSteps;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            order = 55,
            description = "Give up when an engine has run this long.")
    private @Nullable Double timeout;

    @Option(
            names = "--ignore",
            paramLabel = "REGEX",
            order = 56,
            description = "Blank each match in the output before it is compared. May be repeated.")
    private List<String> ignored = new ArrayList<>();

    /** What the options ask for, with these limits where they set none. */
    final ComparisonOptions comparisonOptions(Limits defaults) {
        return new ComparisonOptions(
                translation(),
                machines(),
                Counting.in(Encoding.BYTES),
                compiler(),
                hosts(),
                limits(defaults),
                ignored(),
                Set.of());
    }

    private List<Machine> machines() {
        return machineNames.stream()
                .map(Machine::named)
                .filter(machine -> !machine.equals(Machine.STACK) && !machine.equals(Machine.REGISTER))
                .distinct()
                .toList();
    }

    private @Nullable JitOptions compiler() {
        if (!jit) {
            return null;
        }
        JitOptions options = javaArguments().jit();
        if (options == null) {
            throw new BadInputException("--jit and -Xint exclude each other");
        }
        // At the usual threshold a short program would never reach the compiler. And a log would be output that the
        // other engines do not have.
        boolean waitsForHeat =
                javaArguments().has(JavaOption.MODE) || javaArguments().has(JavaOption.THRESHOLD);
        return options.withThreshold(waitsForHeat ? options.threshold() : 0).withLog(null);
    }

    private List<HostJvm> hosts() {
        if (noHost) {
            if (!hostJavas.isEmpty() || !hostOptions.isEmpty()) {
                throw new BadInputException("--no-host excludes --host-java and --host-option");
            }
            return List.of();
        }
        for (String option : hostOptions) {
            if (NAMES_THE_PROGRAM.matcher(option).matches()) {
                throw new BadInputException("--host-option " + option + ": java must run the same program as the"
                        + " engines, so this cannot be for it alone");
            }
        }
        if (hostJavas.size() <= 1) {
            return List.of(new HostJvm(
                    hostJavas.isEmpty() ? HostJvm.current().java() : javaIn(hostJavas.get(0)), hostOptions));
        }
        // The first list holds the options that come before any JVM is named.
        List<List<String>> options = new ArrayList<>(List.of(new ArrayList<>()));
        Iterator<String> values = hostOptions.iterator();
        for (OptionSpec option : longOptions().parser().getParseResult().matchedOptions()) {
            if (option.longestName().equals("--host-java")) {
                options.add(new ArrayList<>(options.get(0)));
            } else if (option.longestName().equals("--host-option")) {
                options.get(options.size() - 1).add(values.next());
            }
        }
        return IntStream.rangeClosed(1, hostJavas.size())
                .mapToObj(number -> new HostJvm(javaIn(hostJavas.get(number - 1)), options.get(number), number))
                .toList();
    }

    private static Path javaIn(Path executableOrJdk) {
        return Files.isDirectory(executableOrJdk) ? executableOrJdk.resolve("bin/java") : executableOrJdk;
    }

    private Limits limits(Limits defaults) {
        if (maxSteps != null && maxSteps <= 0) {
            throw new BadInputException("--max-steps must be at least 1, not " + maxSteps);
        }
        if (timeout != null && (timeout.isNaN() || timeout <= 0)) {
            throw new BadInputException("--timeout must be more than 0 seconds, not " + timeout);
        }
        Limits limits = new Limits(maxSteps == null ? defaults.steps() : maxSteps, defaults.time());
        return timeout == null ? limits : limits.withTime(Duration.ofNanos((long) (timeout * 1e9)));
    }

    private List<String> ignored() {
        for (String expression : ignored) {
            try {
                var unused = Pattern.compile(expression);
            } catch (PatternSyntaxException e) {
                throw new BadInputException("--ignore " + expression + ": " + e.getDescription(), e);
            }
        }
        return ignored;
    }
}
