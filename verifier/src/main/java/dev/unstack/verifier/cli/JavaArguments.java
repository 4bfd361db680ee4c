package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.JitSettings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command line, read as {@code java} reads one: options, then the program, then the program's own arguments. */
final class JavaArguments {
    private final UnstackCommand command;
    private final Deque<String> unread;

    /** How many of the unread words came from an argument file. They are taken literally: such files do not nest. */
    private int literalWords;

    private final List<String> others = new ArrayList<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<String> guestOptions = new ArrayList<>();
    private final Map<JavaOption, String> last = new HashMap<>();
    private @Nullable String programName;

    private JavaArguments(List<String> words, UnstackCommand command) {
        this.command = command;
        this.unread = new ArrayDeque<>();
        for (String word : words) {
            unread.add(word);
        }
    }

    static JavaArguments parse(List<String> words, UnstackCommand command) {
        JavaArguments arguments = new JavaArguments(words, command);
        while (arguments.programName == null && arguments.hasWord()) {
            arguments.read(arguments.nextWord());
        }
        if (arguments.programName != null && arguments.has(JavaOption.JAR)) {
            arguments.jvmOptions.addAll(
                    JarManifest.of(Path.of(arguments.programName)).jvmOptions());
        }
        return arguments;
    }

    private boolean hasWord() {
        while (literalWords == 0 && !unread.isEmpty() && JavaOption.of(unread.getFirst()) == JavaOption.ARGUMENT_FILE) {
            String name = unread.removeFirst().substring(1);
            List<String> words = name.startsWith("@") ? List.of(name) : ArgumentFile.read(Path.of(name));
            literalWords = words.size();
            for (int i = words.size() - 1; i >= 0; i--) {
                unread.addFirst(words.get(i));
            }
        }
        return !unread.isEmpty();
    }

    private String nextWord() {
        literalWords = Math.max(0, literalWords - 1);
        return unread.removeFirst();
    }

    private String valueOf(String option) {
        if (!hasWord()) {
            throw new BadInputException(option + " needs a value");
        }
        return nextWord();
    }

    private void read(String word) {
        JavaOption option = JavaOption.of(word);
        if (option == null
                || option == JavaOption.ARGUMENT_FILE
                || (option.needsProgram() && !command.takesProgram())) {
            readOther(word);
        } else if (option == JavaOption.CLASS_PATH) {
            last.put(option, word.contains("=") ? word.substring(word.indexOf('=') + 1) : valueOf(word));
        } else if (option == JavaOption.JVM) {
            jvmOptions.add(word.startsWith("--") && !word.contains("=") ? word + "=" + valueOf(word) : word);
        } else if (option == JavaOption.STACK_SIZE || option == JavaOption.ASSERTIONS) {
            guestOptions.add(word);
        } else {
            last.put(option, word);
        }
    }

    private void readOther(String word) {
        String unsupported = JavaOption.unsupportedFeature(word);
        if (unsupported != null) {
            throw new BadInputException(word + ": " + unsupported);
        } else if (!word.startsWith("-") && command.takesProgram()) {
            programName = word;
        } else if (!unread.isEmpty() && command.takeQuickly(word, unread.getFirst())) {
            nextWord();
        } else if (word.startsWith("-") && command.longOptions().takesValue(word)) {
            // In one word, so that a value such as --host-option -Xint is not taken for an option.
            others.add(word + "=" + valueOf(word));
        } else {
            others.add(word);
        }
    }

    /** The words that are left for picocli. */
    List<String> others() {
        return others;
    }

    /** The options that only a JVM can honour, when it starts. */
    List<String> jvmOptions() {
        return jvmOptions;
    }

    /** All the options that {@code java} would be given for the program. */
    List<String> javaOptions() {
        List<String> options = new ArrayList<>(jvmOptions);
        options.addAll(guestOptions);
        return options;
    }

    /** A main class or a file, or null if the command line names none. */
    @Nullable
    String programName() {
        return programName;
    }

    List<String> programArguments() {
        return List.copyOf(unread);
    }

    boolean has(JavaOption option) {
        return last.containsKey(option);
    }

    /** The class path from {@code -cp}, or else from the variable CLASSPATH, or else the given one. */
    List<Path> classPathOr(List<Path> otherwise) {
        String text = last.getOrDefault(JavaOption.CLASS_PATH, System.getenv("CLASSPATH"));
        return text == null ? otherwise : ClassPath.expand(text);
    }

    Level level() {
        String word = last.get(JavaOption.LEVEL);
        return word == null ? Level.O2 : Level.valueOf(word.substring(1));
    }

    /** How methods are compiled, or null under {@code -Xint}. */
    @Nullable
    JitSettings jit() {
        int threshold = threshold();
        String mode = last.getOrDefault(JavaOption.MODE, "-Xmixed");
        return mode.equals("-Xint")
                ? null
                : new JitSettings(
                        mode.equals("-Xcomp"),
                        "-client".equals(last.get(JavaOption.COMPILER)),
                        threshold,
                        "-XX:+PrintCompilation".equals(last.get(JavaOption.PRINT_COMPILATION)));
    }

    private int threshold() {
        String word = last.get(JavaOption.THRESHOLD);
        if (word == null) {
            return JitSettings.DEFAULT_THRESHOLD;
        }
        try {
            int threshold = Integer.parseInt(word.substring(word.indexOf('=') + 1));
            if (threshold >= 0) {
                return threshold;
            }
        } catch (NumberFormatException notANumber) {
            // It is refused below, like a negative one.
        }
        throw new BadInputException(word + ": expected a number of calls, from 0 to " + Integer.MAX_VALUE);
    }
}
