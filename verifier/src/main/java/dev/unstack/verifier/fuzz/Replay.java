package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.HostJvm;
import dev.unstack.verifier.compare.TranslationSettings;
import dev.unstack.verifier.trial.Dispute;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.OwnMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Spells out the commands that show a finding again.
 *
 * @param options what the command that found it was asked for
 * @param javaOptions the program's own options, such as {@code -Dkey=value}
 */
public record Replay(ComparisonOptions options, List<String> javaOptions, Entry.Main main) {
    /** The {@code compare} command for the saved classes, to be run in the finding's folder. */
    List<String> compare(Dispute dispute) {
        List<String> words = new ArrayList<>(List.of("compare"));
        words.addAll(translationFor(dispute).arguments());
        if (dispute.suspect() instanceof OwnMachine machine && machine.compiles()) {
            words.addAll(List.of("--jit", "-Xcomp"));
            words.addAll(options.jit() != null && options.jit().client() ? List.of("-client") : List.of());
        }
        if (!dispute.actual().isComplete()) {
            words.addAll(List.of("--timeout", "30"));
        }
        words.addAll(hostArguments());
        words.addAll(javaOptions);
        words.addAll(List.of("-cp", FindingFolder.CLASSES, main.className()));
        words.addAll(main.arguments());
        return words;
    }

    /** The {@code fuzz} command that generates the program again, as it was before shrinking. */
    List<String> fuzz(long seed) {
        List<String> words = new ArrayList<>(List.of("fuzz", "--seed=" + seed, "--count=1"));
        words.addAll(options.translation().arguments());
        words.addAll(
                options.jit() == null ? List.of("--no-jit") : options.jit().client() ? List.of("--client") : List.of());
        words.addAll(hostArguments());
        return words;
    }

    /** A fault may show at a lower level than the one that was asked for, and vanish at that. */
    private TranslationSettings translationFor(Dispute dispute) {
        OwnMachine machine = dispute.registerMachine();
        return machine != null && machine.pipeline().passes().isEmpty()
                ? TranslationSettings.at(machine.pipeline().level())
                : options.translation();
    }

    private List<String> hostArguments() {
        HostJvm host = options.host();
        if (host == null) {
            return List.of("--no-host");
        }
        List<String> words = new ArrayList<>();
        if (!host.java().equals(HostJvm.current().java())) {
            words.add("--host-java=" + host.java().toAbsolutePath());
        }
        host.options().forEach(option -> words.add("--host-option=" + option));
        return words;
    }

    /** Quotes words for a POSIX shell. */
    static String quote(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w./:=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
