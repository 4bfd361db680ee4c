package dev.unstack.verifier.compare;

import dev.unstack.translator.classfile.BadInputException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A program as {@code java} would be given it.
 *
 * @param classPath folders and jars, with wildcards already expanded
 * @param mainClass a binary name, such as {@code com.example.Main}
 * @param javaOptions options of the {@code java} launcher: {@code -Dkey=value}, {@code -ea}, {@code -Xss}, {@code -Xmx}
 * @param sourceFile the source that the classes were compiled from, if the program was named that way
 * @param startsFromJar whether it was named with {@code -jar}, so that the class path is that jar
 */
public record Program(
        List<Path> classPath,
        String mainClass,
        List<String> arguments,
        List<String> javaOptions,
        @Nullable Path sourceFile,
        boolean startsFromJar) {
    public Program {
        classPath = List.copyOf(classPath);
        arguments = List.copyOf(arguments);
        javaOptions = List.copyOf(javaOptions);
    }

    public static Program of(List<Path> classPath, String mainClass, String... arguments) {
        return new Program(classPath, mainClass, List.of(arguments), List.of(), null, false);
    }

    public Program withClassPath(List<Path> entries) {
        return new Program(entries, mainClass, arguments, javaOptions, sourceFile, false);
    }

    /** Adds options after those already there, which they override. */
    public Program withJavaOptions(List<String> more) {
        List<String> all = new ArrayList<>(javaOptions);
        all.addAll(more);
        return new Program(classPath, mainClass, arguments, all, sourceFile, startsFromJar);
    }

    /** The class path as {@code -cp} takes it. */
    public String classPathText() {
        StringJoiner text = new StringJoiner(File.pathSeparator);
        for (Path entry : classPath) {
            text.add(entry.toString());
        }
        return text.toString();
    }

    /** The program and its arguments, as the property {@code sun.java.command} has them. */
    public String commandText() {
        String name = startsFromJar ? classPathText() : mainClass;
        return arguments.isEmpty() ? name : name + " " + String.join(" ", arguments);
    }

    /** The options that the JVM under our engines must be started with. The engines see to the others. */
    public List<String> hostOptions() {
        List<String> options = new ArrayList<>();
        for (String option : javaOptions) {
            if (option.startsWith("-D")
                    || option.startsWith("--")
                    || (option.startsWith("-X") && !option.startsWith("-Xss"))) {
                options.add(option);
            }
        }
        return options;
    }

    /** Whether assertions are on in the classes that no option names. */
    public boolean enablesAssertions() {
        boolean enabled = false;
        for (String option : javaOptions) {
            enabled = switch (option) {
                case "-ea", "-enableassertions" -> true;
                case "-da", "-disableassertions" -> false;
                default -> enabled;
            };
        }
        return enabled;
    }

    /** The bytes of stack that the last {@code -Xss} asks for, or 0 for the default. */
    public long stackSize() {
        long size = 0;
        for (String option : javaOptions) {
            if (option.startsWith("-Xss")) {
                size = parseSize(option);
            }
        }
        return size;
    }

    private static long parseSize(String option) {
        int unit = "kmgt".indexOf(Character.toLowerCase(option.charAt(option.length() - 1))) + 1;
        String digits = option.substring("-Xss".length(), option.length() - Integer.signum(unit));
        try {
            return Math.multiplyExact(Integer.toUnsignedLong(Integer.parseUnsignedInt(digits)), 1L << (10 * unit));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadInputException(option + ": expected a size, such as -Xss512k or -Xss4m", e);
        }
    }
}
