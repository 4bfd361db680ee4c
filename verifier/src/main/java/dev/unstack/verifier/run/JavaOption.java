package dev.unstack.verifier.run;

import org.jspecify.annotations.Nullable;

/** The kinds of option that are written as for {@code java}. This is the one place that knows their spellings. */
public enum JavaOption {
    LEVEL(
            "-O0, -O1, -O2",
            "Naive translation; SSA without moves; every pass. Default: -O2 for run and fuzz, else -O1."),
    CLASS_PATH("-cp PATH", "Folders and jars. dir/* names all the jars in a folder."),
    ARGUMENT_FILE("@FILE", "Read more words from a file."),
    JVM("-Dkey=value, -XmxSIZE", "Passed to the JVM, as are -Xlog, -XX:... and the like."),
    MODULE_ACCESS("--add-opens M/P=TARGET", "Also --add-exports, --add-reads and --add-modules."),
    JAR("-jar FILE", "Run the Main-Class of a jar."),
    MODULE_PATH("-p PATH", "Modules, and folders of them."),
    MODULE("-m MODULE[/CLASS]", "Run the main class of a module."),
    PATCH_MODULE("--patch-module M=PATH", "Add classes to a module of the program, or replace some."),
    SOURCE("--source VERSION", "The program is a source file of this version of Java."),
    SYSTEM_LOADER("-Djava.system.class.loader=CLASS", "A loader of the program's own that loads it."),
    STACK_SIZE("-XssSIZE", "The size of each thread's stack."),
    ASSERTIONS("-ea[:NAME], -da[:NAME]", "Enable or disable assertions."),
    JDK("--jdk", "Execute and count the JDK's Java code too, on the interpreters."),
    VERBOSE_CLASS("-verbose:class", "Log each guest class at each stage of its life."),
    MODE("-Xint, -Xmixed, -Xcomp", "Compile no method, hot methods (default) or all of them."),
    COMPILER("-client, -server", "The light compiler, or the optimising one (default)."),
    THRESHOLD("-XX:CompileThreshold=N", "The calls after which a method is hot."),
    PRINT_COMPILATION("-XX:+PrintCompilation", "Log what the compiler does.");

    private final String syntax;
    private final String description;

    JavaOption(String syntax, String description) {
        this.syntax = syntax;
        this.description = description;
    }

    /** The option that a word starts, or null if it is none of these. */
    public static @Nullable JavaOption of(String word) {
        return switch (nameOf(word)) {
            case "-O0", "-O1", "-O2" -> LEVEL;
            case "--class-path", "-Djava.class.path" -> CLASS_PATH;
            case "--add-opens", "--add-exports", "--add-reads", "--add-modules", "--enable-native-access" ->
                MODULE_ACCESS;
            case "-jar" -> JAR;
            case "--module-path" -> MODULE_PATH;
            case "--module" -> MODULE;
            case "--patch-module" -> PATCH_MODULE;
            case "--source" -> SOURCE;
            case "--jdk" -> word.contains("=") ? null : JDK;
            case "-Djava.system.class.loader" -> SYSTEM_LOADER;
            case "-verbose:class", "-verbose" -> VERBOSE_CLASS;
            case "-Xint", "-Xmixed", "-Xcomp" -> MODE;
            case "-client", "-server" -> COMPILER;
            case "-XX:CompileThreshold" -> THRESHOLD;
            case "-XX:+PrintCompilation", "-XX:-PrintCompilation" -> PRINT_COMPILATION;
            case "-esa",
                    "-dsa",
                    "-enablesystemassertions",
                    "-disablesystemassertions",
                    "-showversion",
                    "--show-version",
                    "--enable-preview",
                    "--finalization",
                    "--illegal-access",
                    "--illegal-native-access",
                    "--sun-misc-unsafe-memory-access" -> JVM;
            default -> byPrefix(word);
        };
    }

    private static @Nullable JavaOption byPrefix(String word) {
        if (word.startsWith("@")) {
            return ARGUMENT_FILE;
        } else if (word.startsWith("-Xss")) {
            return STACK_SIZE;
        } else if (startsWithAny(word + ":", "-ea:", "-da:", "-enableassertions:", "-disableassertions:")) {
            return ASSERTIONS;
        }
        return startsWithAny(word, "-D", "-X", "-verbose:") && unsupportedFeature(word) == null ? JVM : null;
    }

    /** A word without its value, in the long spelling. */
    public static String nameOf(String word) {
        int equals = word.indexOf('=');
        return switch (word) {
            case "-cp", "-classpath" -> "--class-path";
            case "-p" -> "--module-path";
            case "-m" -> "--module";
            default -> equals < 0 ? word : word.substring(0, equals);
        };
    }

    /** What follows the first equals sign. */
    public static String valueIn(String word) {
        return word.substring(word.indexOf('=') + 1);
    }

    /** Whether the value of this option is the next word. */
    public boolean takesNextWord(String word) {
        return this != JVM && this != JDK && nameOf(word).startsWith("--") && !word.contains("=");
    }

    /** Why an option that {@code java} takes is refused, or null if the word is no such option. */
    public static @Nullable String unsupportedFeature(String word) {
        if (startsWithAny(word, "-javaagent:", "-agentlib:", "-agentpath:", "-Xrun")) {
            return "agents are not supported";
        } else if (startsWithAny(word, "-Xverify:none", "-noverify")) {
            return "every guest class is verified";
        } else if (startsWithAny(word, "-Xbootclasspath", "--upgrade-module-path", "--limit-modules")) {
            return "the JDK cannot be changed, since the engines run on it";
        }
        return null;
    }

    static boolean startsWithAny(String word, String... prefixes) {
        for (String prefix : prefixes) {
            if (word.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    public String syntax() {
        return syntax;
    }

    public String description() {
        return description;
    }

    /** Whether the option means something only to a command that runs a program. */
    public boolean needsProgram() {
        return compareTo(JAR) >= 0;
    }

    /** Whether the option is part of the program, so that the real JVM is given it too. */
    public boolean isForEveryJvm() {
        return switch (this) {
            case JVM, MODULE_ACCESS, MODULE_PATH, PATCH_MODULE, SYSTEM_LOADER, STACK_SIZE, ASSERTIONS -> true;
            case LEVEL, CLASS_PATH, ARGUMENT_FILE, JAR, MODULE, SOURCE -> false;
            case JDK, VERBOSE_CLASS, MODE, COMPILER, THRESHOLD, PRINT_COMPILATION -> false;
        };
    }
}
