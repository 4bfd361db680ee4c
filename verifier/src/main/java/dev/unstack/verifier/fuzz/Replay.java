package dev.unstack.verifier.fuzz;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.TranslationSettings;
import dev.unstack.verifier.tool.ShellTool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Spells out the commands that show a finding again.
 *
 * @param options what the command that found it was asked for
 * @param javaOptions the program's own options, such as {@code -Dkey=value}
 * @param generatorArguments the options that the campaign's programs were generated with
 * @param tool the tool under test, or null if our engines are
 */
public record Replay(
        ComparisonOptions options,
        List<String> javaOptions,
        Entry.Main main,
        List<String> generatorArguments,
        @Nullable ShellTool tool) {
    /** The {@code compare} command for the saved classes, to be run in the finding's folder. */
    List<String> compare(DifferingPair pair) {
        List<String> words = new ArrayList<>(List.of("compare"));
        if (tool == null) {
            words.addAll(translationFor(pair).arguments());
        } else {
            words.add(
                    pair.actual().ending() == Ending.FAILED
                            ? "--through=" + tool.command()
                            : "--against=" + FindingFolder.AFTER);
        }
        words.addAll(machineArguments());
        options.ignored().forEach(expression -> words.add("--ignore=" + expression));
        JitOptions compiler = pair.suspect() instanceof OwnEngine machine ? machine.compiler() : null;
        if (compiler != null) {
            words.addAll(List.of("--jit", compiler.optimises() ? "-server" : "-client"));
            words.add(compiler.threshold() == 0 ? "-Xcomp" : "-XX:CompileThreshold=" + compiler.threshold());
        }
        if (!pair.actual().isComplete()) {
            words.addAll(List.of("--timeout", "30"));
        }
        words.addAll(hostArguments());
        words.addAll(programIn(FindingFolder.CLASSES));
        return words;
    }

    /** The command that runs one of the finding's folders of classes on the first real JVM. */
    List<String> java(String classes) {
        return java(Objects.requireNonNullElse(options.host(), HostJvm.current()), classes);
    }

    List<String> java(HostJvm host, String classes) {
        List<String> words = new ArrayList<>(List.of(
                host.java().equals(HostJvm.current().java())
                        ? "java"
                        : host.java().toAbsolutePath().toString()));
        words.addAll(host.options());
        words.addAll(programIn(classes));
        return words;
    }

    private List<String> programIn(String classes) {
        List<String> words = new ArrayList<>(javaOptions);
        words.addAll(List.of("-cp", classes, main.className()));
        words.addAll(main.arguments());
        return words;
    }

    /** The {@code fuzz} command that generates the program again, as it was before shrinking. */
    List<String> fuzz(long seed) {
        List<String> words = new ArrayList<>(List.of("fuzz", "--seed=" + seed, "--count=1"));
        words.addAll(generatorArguments);
        if (tool == null) {
            words.addAll(options.translation().arguments());
            words.addAll(machineArguments());
            words.addAll(options.jit() == null ? List.of("--no-jit") : List.of());
        } else {
            words.add("--through=" + tool.command());
        }
        words.addAll(hostArguments());
        return words;
    }

    /** A fault may show at a lower level or with fewer passes than were asked for, and vanish with all of them. */
    private TranslationSettings translationFor(DifferingPair pair) {
        OwnEngine machine = pair.translating();
        if (machine == null) {
            return options.translation();
        }
        Level level = machine.pipeline().level();
        return machine.hasStandardPasses()
                ? TranslationSettings.at(level)
                : new TranslationSettings(
                        level, machine.passNames(), options.translation().plugins());
    }

    private List<String> machineArguments() {
        return options.machines().stream()
                .map(machine -> "--machine=" + machine.name())
                .toList();
    }

    private List<String> hostArguments() {
        List<String> words = new ArrayList<>(options.hosts().isEmpty() ? List.of("--no-host") : List.of());
        for (HostJvm host : options.hosts()) {
            if (options.hosts().size() > 1
                    || !host.java().equals(HostJvm.current().java())) {
                words.add("--host-java=" + host.java().toAbsolutePath());
            }
            host.options().forEach(option -> words.add("--host-option=" + option));
        }
        return words;
    }

    /** Quotes words for a POSIX shell. */
    static String quote(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
