package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Patches;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The conditions under which a JVM runs a program, be it the real JVM or one that hosts an engine.
 *
 * @param hasEqualHashes whether every identity hash is 1, which makes a hash table of such keys slow
 * @param epochMillis the time that a levelled clock starts at
 * @param patienceMillis how long a variation may hold a thread back
 */
public record Conditions(
        Kind kind, boolean hasEqualHashes, Variation variation, long epochMillis, long patienceMillis) {
    public static final Conditions NATURAL = new Conditions(Kind.NATURAL, false, Variation.NONE, 0, 0);

    /** Names that the JVM or Unstack chooses. They are blanked in the output, as HotSpot's messages hold them too. */
    public static final List<Pattern> CHOSEN_NAMES = List.of(Pattern.compile(String.join(
            "|",
            "(?<=\\$\\$Lambda)(\\$\\d+)?[/.]0x\\p{XDigit}+",
            "/0x\\p{XDigit}{16}",
            "(?<=\\$Proxy|jdk\\.proxy)\\d+",
            "(?<=Generated(Method|Constructor)Accessor)\\d+",
            "(jdk\\.internal\\.loader\\.ClassLoaders\\$)?AppClassLoader",
            "(dev\\.unstack\\.regvm\\.host\\.)?ApplicationLoader(\\$AsOnJava)?|AsOnJava")));

    /** One for the whole process, so that the levelled runs of a program and of its shrunk versions are alike. */
    @SuppressWarnings("TimeInStaticInitializer")
    private static final long EPOCH_MILLIS = Instant.now().toEpochMilli();

    private static final long DEFAULT_STACK_BYTES = 1L << 20;
    private static final long MOST_STACK_BYTES = 1L << 30;

    /** How much is made the same for every contender. */
    public enum Kind {
        /** Nothing: the program runs as it would by itself. */
        NATURAL,

        /** The clock, random seeds, and what the JVM tells of itself. */
        LEVELLED,

        /** The same with a fast clock, for a program that waits for a far deadline. */
        HURRIED
    }

    /** Levelled conditions whose clock starts at about the present time. */
    public static Conditions levelled() {
        return new Conditions(Kind.LEVELLED, false, Variation.NONE, EPOCH_MILLIS, 0);
    }

    public Conditions hurried() {
        return new Conditions(Kind.HURRIED, hasEqualHashes, variation, epochMillis, patienceMillis);
    }

    public Conditions withEqualHashes() {
        return new Conditions(kind, true, variation, epochMillis, patienceMillis);
    }

    public Conditions varied(Variation how, Duration patience) {
        return new Conditions(kind, hasEqualHashes, how, epochMillis, patience.toMillis());
    }

    public boolean isNatural() {
        return kind == Kind.NATURAL;
    }

    /**
     * The options of {@code java} to add. They must act on the program as if the user had given them.
     *
     * @param given those that the program has already, which these follow and override
     */
    public List<String> jvmOptions(List<String> given) {
        if (isNatural()) {
            return List.of();
        }
        List<String> options = new ArrayList<>(Patches.CLOCK_OPTIONS);
        if (hasEqualHashes || variation == Variation.OTHER_HASHES) {
            // The objects in a class-data archive have their hashes already.
            options.addAll(List.of(
                    "-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=" + (hasEqualHashes ? 2 : 0), "-Xshare:off"));
        }
        // With either of these, HotSpot drops the message of an exception in code that has run before.
        options.addAll(List.of("-XX:-OmitStackTraceInFastThrow", "-XX:-RewriteFrequentPairs"));
        if (variation.includes(Variation.LARGER_STACK)) {
            long stack = lastSize(given, "-Xss", "-Xss", DEFAULT_STACK_BYTES);
            options.add("-Xss" + (stack < MOST_STACK_BYTES ? Math.min(16 * stack, MOST_STACK_BYTES) : stack / 2));
        }
        long heap = lastSize(given, "-Xmx", "-XX:MaxHeapSize=", 0);
        if (variation.includes(Variation.LARGER_HEAP)) {
            options.add(heap == 0 ? "-XX:MaxRAMPercentage=30" : "-Xmx" + (2 * heap + (64L << 20)));
        }
        if (variation.includes(Variation.FEWER_COLLECTIONS)) {
            options.add("-XX:+DisableExplicitGC");
            if (heap == 0 && given.stream().noneMatch(option -> option.startsWith("-Xms"))) {
                options.addAll(List.of("-XX:InitialRAMPercentage=20", "-XX:NewRatio=1"));
            }
        }
        return options;
    }

    /**
     * What the JVM must do before the program starts.
     *
     * @param notes a file for it to write, which {@link #noticed} reads
     */
    public List<Preparation.Request> preparations(Path notes) {
        return isNatural() ? List.of() : List.of(new Preparation.Request(Levelling.class, this.text() + " " + notes));
    }

    /** The causes that a run has consulted, so far as hooks can tell. A natural run has no hooks. */
    public static Set<Cause> noticed(Path notes) throws IOException {
        return Notes.read(notes);
    }

    /** What to blank in the output before it is compared. */
    public List<Pattern> ignored() {
        return isNatural() ? List.of() : CHOSEN_NAMES;
    }

    private String text() {
        return kind + "," + hasEqualHashes + "," + variation + "," + epochMillis + "," + patienceMillis;
    }

    static Conditions parse(String text) {
        String[] parts = text.split(",", -1);
        return new Conditions(
                Kind.valueOf(parts[0]),
                Boolean.parseBoolean(parts[1]),
                Variation.valueOf(parts[2]),
                Long.parseLong(parts[3]),
                Long.parseLong(parts[4]));
    }

    /** The bytes that the last option with either prefix asks for. A JVM has started with it, so it is well formed. */
    private static long lastSize(List<String> options, String prefix, String synonym, long otherwise) {
        long size = 0;
        for (String option : options) {
            if (option.startsWith(prefix) || option.startsWith(synonym)) {
                int unit = "kmgt".indexOf(Character.toLowerCase(option.charAt(option.length() - 1))) + 1;
                size = Long.parseLong(option.replaceAll("\\D", "")) << (10 * unit);
            }
        }
        return size == 0 ? otherwise : size;
    }
}
