package dev.unstack.verifier.generate;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A valid, terminating and deterministic program, made from a seed.
 *
 * <p>{@code public static String Main.run()} runs it and returns every intermediate value that it saw, in order.
 * {@code Main.main} prints that string. A run changes static fields, so each needs freshly loaded classes.
 */
public final class GeneratedProgram {
    /** The name of the class that holds the entry points. */
    public static final String MAIN_CLASS = "Main";

    /** The name of the static method that takes nothing and returns the program's result. */
    public static final String ENTRY_METHOD = "run";

    /** The descriptor of {@link #ENTRY_METHOD}. */
    public static final String ENTRY_DESCRIPTOR = "()Ljava/lang/String;";

    private final long seed;
    private final SortedMap<String, byte[]> classes;

    private GeneratedProgram(long seed) {
        this.seed = seed;
        this.classes = new ProgramBuilder(new Choices(seed)).build();
    }

    /**
     * Generates a program. Within one release, the same seed gives the same bytes on every JDK.
     *
     * @param seed any number
     * @return the program of that seed
     */
    public static GeneratedProgram of(long seed) {
        return new GeneratedProgram(seed);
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
        return "GeneratedProgram.of(" + seed + "L)";
    }
}
