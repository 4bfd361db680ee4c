package dev.unstack.verifier.cli;

import org.jspecify.annotations.Nullable;

/** The options that are written as for {@code java}. */
enum JavaOption {
    LEVEL("-O0, -O1, -O2", "Naive translation; SSA without moves; every pass (default)."),
    CLASS_PATH("-cp PATH", "Folders and jars. dir/* names all the jars in a folder."),
    ARGUMENT_FILE("@FILE", "Read more words from a file."),
    JVM("-Dkey=value, -XmxSIZE", "Passed to the JVM, as are -Xms, -XX:... and --add-opens."),
    JAR("-jar FILE", "Run the Main-Class of a jar."),
    STACK_SIZE("-XssSIZE", "The size of each thread's stack."),
    ASSERTIONS("-ea[:NAME], -da[:NAME]", "Enable or disable assertions."),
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
    static @Nullable JavaOption of(String word) {
        return switch (word) {
            case "-O0", "-O1", "-O2" -> LEVEL;
            case "-cp", "-classpath", "--class-path" -> CLASS_PATH;
            case "-jar" -> JAR;
            case "-verbose:class", "-verbose" -> VERBOSE_CLASS;
            case "-Xint", "-Xmixed", "-Xcomp" -> MODE;
            case "-client", "-server" -> COMPILER;
            case "-XX:+PrintCompilation", "-XX:-PrintCompilation" -> PRINT_COMPILATION;
            default -> withSuffix(word);
        };
    }

    private static @Nullable JavaOption withSuffix(String word) {
        if (word.startsWith("@")) {
            return ARGUMENT_FILE;
        } else if (word.startsWith("--class-path=")) {
            return CLASS_PATH;
        } else if (word.startsWith("-Xss")) {
            return STACK_SIZE;
        } else if (word.startsWith("-XX:CompileThreshold=")) {
            return THRESHOLD;
        } else if (startsWithAny(word + ":", "-ea:", "-da:", "-enableassertions:", "-disableassertions:")) {
            return ASSERTIONS;
        } else if (startsWithAny(word, "-D", "-Xmx", "-Xms", "-Xmn", "-Xshare:", "-XX:")
                || startsWithAny(
                        word + "=", "--add-opens=", "--add-exports=", "--add-modules=", "--enable-native-access=")) {
            return JVM;
        }
        return null;
    }

    /** Why an option that {@code java} takes is refused, or null if the word is no such option. */
    static @Nullable String unsupportedFeature(String word) {
        if (startsWithAny(word + "=", "-p=", "-m=", "--module=", "--module-path=", "--patch-module=")) {
            return "programs run from the class path; name the jars with -cp";
        } else if (startsWithAny(word, "-javaagent:", "-agentlib:", "-agentpath:")) {
            return "agents are not supported";
        } else if (startsWithAny(word, "-Xverify:", "-noverify")) {
            return "every guest class is verified";
        }
        return word.equals("--enable-preview") ? "preview features are not supported" : null;
    }

    private static boolean startsWithAny(String word, String... prefixes) {
        for (String prefix : prefixes) {
            if (word.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    String syntax() {
        return syntax;
    }

    String description() {
        return description;
    }

    /** Whether the option changes what a command does, and so belongs on its help page. */
    boolean affects(UnstackCommand command) {
        return switch (this) {
            case LEVEL, CLASS_PATH, ARGUMENT_FILE, JVM -> true;
            case JAR, STACK_SIZE, ASSERTIONS -> command.takesProgram();
            case MODE, COMPILER, THRESHOLD -> command instanceof RunCommand || command instanceof ComparingCommand;
            case VERBOSE_CLASS, PRINT_COMPILATION -> command instanceof RunCommand;
        };
    }

    /** Whether the option means something only to a command that runs a program. */
    boolean needsProgram() {
        return compareTo(JAR) >= 0;
    }
}
