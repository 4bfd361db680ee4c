package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.generate.Feature;
import dev.unstack.verifier.generate.GeneratorOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what generated programs are like. A command takes them in as a mixin. */
final class GeneratorArguments {
    @Option(
            names = "--with",
            split = ",",
            paramLabel = "FEATURE",
            order = 30,
            description = "Give every program these features, such as hot-loops. generate --features lists them.")
    private List<String> always = new ArrayList<>();

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "FEATURE",
            order = 31,
            description = "Give no program these features.")
    private List<String> never = new ArrayList<>();

    @Option(
            names = "--release",
            paramLabel = "N",
            order = 32,
            description = "Keep to the class version and the library of Java N, from 5 to 25.")
    private @Nullable Integer release;

    @Option(names = "--like-javac", order = 33, description = "Keep to code that javac could emit, for decompilers.")
    private boolean isLikeJavac;

    GeneratorOptions options() {
        if (release != null && release == GeneratorOptions.ANY_RELEASE) {
            throw new BadInputException("there is no Java release " + release);
        }
        int target = release == null ? GeneratorOptions.ANY_RELEASE : release;
        return new GeneratorOptions(features(always), features(never), target, isLikeJavac, "");
    }

    /** The words that ask for these options again. */
    List<String> words() {
        List<String> words = new ArrayList<>();
        always.forEach(feature -> words.add("--with=" + feature));
        never.forEach(feature -> words.add("--without=" + feature));
        words.addAll(release == null ? List.of() : List.of("--release=" + release));
        words.addAll(isLikeJavac ? List.of("--like-javac") : List.of());
        return words;
    }

    private static Set<Feature> features(List<String> names) {
        return names.stream().map(Feature::named).collect(Collectors.toSet());
    }
}
