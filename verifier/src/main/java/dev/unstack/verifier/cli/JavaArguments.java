package dev.unstack.verifier.cli;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.launch.ModuleOptions;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.run.JavaOption;
import dev.unstack.verifier.run.JavaOptions;
import java.nio.file.InvalidPathException;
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
    private final Deque<String> unread = new ArrayDeque<>();

    /** How many of the unread words came from an argument file. They are taken literally: such files do not nest. */
    private int literalWords;

    private final List<String> others = new ArrayList<>();
    private final List<String> javaOptions = new ArrayList<>();

    /** The options from the environment. Every JVM that is started picks them up for itself. */
    private final List<String> inherited = new ArrayList<>();

    private final List<Path> argumentFiles = new ArrayList<>();
    private final Map<JavaOption, String> last = new HashMap<>();
    private @Nullable String programName;
    private boolean hasReadManifest;

    private JavaArguments(UnstackCommand command) {
        this.command = command;
    }

    static JavaArguments parse(List<String> words, UnstackCommand command) {
        JavaArguments arguments = new JavaArguments(command);
        arguments.inherit("JAVA_TOOL_OPTIONS");
        arguments.inherit("JDK_JAVA_OPTIONS");
        arguments.unread.addAll(words);
        while (arguments.programName == null && arguments.hasWord()) {
            arguments.read(arguments.nextWord());
        }
        return arguments;
    }

    /** Takes from a variable what the program's VM or compiler must know. The rest is for this JVM, which has it. */
    private void inherit(String variable) {
        String text = System.getenv(variable);
        unread.addAll(text == null ? List.of() : ArgumentFile.splitVariable(text));
        while (hasWord()) {
            String word = nextWord();
            JavaOption option = JavaOption.of(word);
            boolean isHostsAlone = option == JavaOption.VERBOSE_CLASS
                    || (option == JavaOption.JVM && !word.equals("--enable-preview"));
            if (option != null && !isHostsAlone) {
                inherited.add(take(option, word));
            }
        }
    }

    private boolean hasWord() {
        while (literalWords == 0 && !unread.isEmpty() && JavaOption.of(unread.getFirst()) == JavaOption.ARGUMENT_FILE) {
            String name = unread.removeFirst().substring(1);
            List<String> words = name.startsWith("@") ? List.of(name) : wordsIn(Path.of(name));
            literalWords = words.size();
            for (int i = words.size() - 1; i >= 0; i--) {
                unread.addFirst(words.get(i));
            }
        }
        return !unread.isEmpty();
    }

    private List<String> wordsIn(Path file) {
        argumentFiles.add(file);
        return ArgumentFile.read(file);
    }

    private String nextWord() {
        literalWords = Math.max(0, literalWords - 1);
        return unread.removeFirst();
    }

    private String valueAfter(String option) {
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
        } else {
            take(option, word);
        }
    }

    /** Notes an option, and returns it as one word. */
    private String take(JavaOption option, String word) {
        String whole = option.takesNextWord(word) ? JavaOption.nameOf(word) + "=" + valueAfter(word) : word;
        last.put(option, whole);
        if (option.isForEveryJvm()) {
            javaOptions.add(whole);
        } else if (option == JavaOption.MODULE) {
            programName = JavaOption.valueIn(whole);
        }
        return whole;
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
            others.add(word + "=" + valueAfter(word));
        } else {
            others.add(word);
        }
    }

    /** The words that are left for picocli. */
    List<String> others() {
        return others;
    }

    /** The options that only a JVM can honour, when it starts, and that it does not find in the environment. */
    List<String> jvmOptions() {
        List<String> options = javaOptions().forHost();
        for (String word : inherited) {
            options.remove(word);
        }
        return options;
    }

    /** The options that {@code java} would be given for the program. */
    JavaOptions javaOptions() {
        if (programName != null && has(JavaOption.JAR) && !hasReadManifest) {
            javaOptions.addAll(JarManifest.of(Path.of(programName)).jvmOptions());
            hasReadManifest = true;
        }
        return new JavaOptions(javaOptions);
    }

    /** Every file that the command line names as an input. Any argument of the program may be one, or end in one. */
    List<Path> namedFiles() {
        List<Path> files = new ArrayList<>(argumentFiles);
        files.addAll(classPathOr(List.of()));
        ModuleOptions modules = new JavaOptions(javaOptions).modules(null);
        files.addAll(modules.path());
        modules.patches().values().forEach(files::addAll);
        List<String> words = new ArrayList<>(unread);
        if (programName != null) {
            words.add(programName);
        }
        for (String word : words) {
            try {
                files.addAll(List.of(Path.of(word), Path.of(JavaOption.valueIn(word))));
            } catch (InvalidPathException noFile) {
                // No report can have such a name either.
            }
        }
        return files;
    }

    /** A main class, a module or a file, or null if the command line names none. */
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

    /** The value of the last option of a kind, or null if there is none. */
    @Nullable
    String valueOf(JavaOption option) {
        String word = last.get(option);
        return word == null ? null : JavaOption.valueIn(word);
    }

    /** The class path from {@code -cp}, or else from the variable CLASSPATH, or else the given one. */
    List<Path> classPathOr(List<Path> otherwise) {
        String text = has(JavaOption.CLASS_PATH) ? valueOf(JavaOption.CLASS_PATH) : System.getenv("CLASSPATH");
        return text == null ? otherwise : ClassPath.expand(text);
    }

    Level levelOr(Level otherwise) {
        String word = last.get(JavaOption.LEVEL);
        return word == null ? otherwise : Level.valueOf(word.substring(1));
    }

    /** How methods are compiled, or null under {@code -Xint}. */
    @Nullable
    JitOptions jit() {
        JitOptions compiler = "-client".equals(last.get(JavaOption.COMPILER)) ? JitOptions.CLIENT : JitOptions.SERVER;
        int threshold = threshold(compiler.threshold());
        String mode = last.getOrDefault(JavaOption.MODE, "-Xmixed");
        boolean logs = "-XX:+PrintCompilation".equals(last.get(JavaOption.PRINT_COMPILATION));
        return mode.equals("-Xint")
                ? null
                : compiler.withThreshold(mode.equals("-Xcomp") ? 0 : threshold).withLog(logs ? System.err : null);
    }

    private int threshold(int otherwise) {
        String word = last.get(JavaOption.THRESHOLD);
        if (word == null) {
            return otherwise;
        }
        try {
            int threshold = Integer.parseInt(JavaOption.valueIn(word));
            if (threshold >= 0) {
                return threshold;
            }
        } catch (NumberFormatException notANumber) {
            // It is refused below, like a negative one.
        }
        throw new BadInputException(word + ": expected a number of calls, from 0 to " + Integer.MAX_VALUE);
    }
}
