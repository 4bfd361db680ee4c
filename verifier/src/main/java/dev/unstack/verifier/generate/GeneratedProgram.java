package dev.unstack.verifier.generate;

import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A valid, terminating and deterministic program, made from a seed.
 *
 * <p>{@code public static String Main.run()} runs it and returns every intermediate value that it saw, in order.
 * {@code Main.main} prints that string. A run changes static fields, so each needs freshly loaded classes.
 */
public final class GeneratedProgram {
    /** The simple name of the class that holds the entry points. */
    public static final String MAIN_CLASS = "Main";

    /** The name of the static method that takes nothing and returns the program's result. */
    public static final String ENTRY_METHOD = "run";

    /** The descriptor of {@link #ENTRY_METHOD}. */
    public static final String ENTRY_DESCRIPTOR = "()Ljava/lang/String;";

    private static final long STEP_LIMIT = 200_000;
    private static final long HOT_STEP_LIMIT = 100_000_000;

    private final long seed;
    private final GeneratorOptions options;
    private final Set<Feature> features;
    private final SortedMap<String, byte[]> classes;

    private GeneratedProgram(long seed, GeneratorOptions options) {
        Choices choices = new Choices(seed);
        this.seed = seed;
        this.options = options;
        this.features = Collections.unmodifiableSet(options.choose(choices));
        this.classes = new ProgramBuilder(choices, new Declarations(choices, options, features)).build();
    }

    /**
     * Generates a program. Within one release, the same seed gives the same bytes on every JDK.
     *
     * @param seed any number
     * @return the program of that seed
     */
    public static GeneratedProgram of(long seed) {
        return of(seed, GeneratorOptions.DEFAULT);
    }

    /**
     * Generates a program that keeps to some options.
     *
     * @param seed any number
     * @param options what the program may be like
     * @return the program of that seed and those options
     */
    public static GeneratedProgram of(long seed, GeneratorOptions options) {
        return new GeneratedProgram(seed, options);
    }

    /** {@return the options that this program was made with} */
    public GeneratorOptions options() {
        return options;
    }

    /** {@return the features that this program was free to use} */
    public Set<Feature> features() {
        return features;
    }

    /** {@return a number of bytecodes that a run is all but sure to stay under} */
    public long stepLimit() {
        return features.contains(Feature.HOT_LOOPS) ? HOT_STEP_LIMIT : STEP_LIMIT;
    }

    /** {@return the binary name of the class that holds the entry points, such as {@code com.example.Main}} */
    public String mainClass() {
        return options.packageName().isEmpty() ? MAIN_CLASS : options.packageName() + "." + MAIN_CLASS;
    }

    /** {@return the seed that this program was made from} */
    public long seed() {
        return seed;
    }

    /** {@return a copy of the class files, by internal name} */
    public SortedMap<String, byte[]> classes() {
        SortedMap<String, byte[]> copy = new TreeMap<>();
        classes.forEach((name, bytes) -> copy.put(name, bytes.clone()));
        return Collections.unmodifiableSortedMap(copy);
    }

    @Override
    public String toString() {
        return "GeneratedProgram.of(" + seed
                + (options.equals(GeneratorOptions.DEFAULT) ? "L)" : "L, " + options + ")");
    }
}
