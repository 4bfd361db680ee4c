package dev.unstack.verifier.tool;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a tool may rightly change in a program's output: the names of its classes and members, stack traces with their
 * line numbers, and the text of the JVM's own messages.
 */
public final class Liberties {
    private static final Pattern LINE_OF_TRACE = Pattern.compile("\\s+(at \\S+\\(.*\\)|\\.\\.\\. \\d+ more)");
    private static final Pattern FRAME = Pattern.compile("(?<![\\w$./<>@])[\\w$./<>@]++"
            + "\\((?:[\\w$]+\\.(?:java|kt|scala|groovy|clj)|Unknown Source|SourceFile|Native Method)(?::\\d+)?\\)");
    private static final String MESSAGES = String.join(
            "|",
            "Cannot (?:invoke \"[^\"]*\"|(?:read|assign) field \"[^\"]*\"|(?:load from|store to) [\\w/]+ array"
                    + "|read the array length|throw exception|(?:enter|exit) synchronized block)"
                    + "(?: because (?:the return value of )?\"[^\"]*\" is null)?",
            "class \\S+ cannot be cast to class \\S+(?: \\(.* loader [^)]*\\))?",
            "Index -?\\d+ out of bounds for length \\d+",
            "/ by zero");
    private static final Pattern MESSAGE_AFTER_CLASS = Pattern.compile("(?<=Exception): (?:" + MESSAGES + ")");
    private static final Pattern MESSAGE = Pattern.compile(MESSAGES);
    private static final Pattern ATOM = Pattern.compile("[\\p{javaJavaIdentifierPart}&&[^$]]+|.", Pattern.DOTALL);

    /**
     * An output up to this size is restated as far as its first real difference. A longer one is whole or not at all.
     */
    private static final int MOST_BYTES_RESTATED = 1 << 20;

    private final List<Path> before;
    private final List<Path> after;
    private @Nullable Names names;

    /** The words in the names of each version's packages, classes and members. */
    private record Names(Set<String> before, Set<String> after) {}

    /** The liberties between two class paths, which are read only if a name may be what differs. */
    public Liberties(List<Path> before, List<Path> after) {
        this.before = before;
        this.after = after;
    }

    /** A text without the stack frames and the JVM's messages in it. A message reads as if there were none. */
    public static String withoutDetails(String text) {
        String brief = MESSAGE_AFTER_CLASS.matcher(text).replaceAll("");
        return FRAME.matcher(MESSAGE.matcher(brief).replaceAll("null")).replaceAll("a frame");
    }

    /** What the second version did, in the first one's words wherever the two differ only as they may. */
    public Outcome restate(Outcome expected, Outcome actual) {
        if (!expected.isComplete() || !actual.isComplete() || actual.agreesWith(expected)) {
            return actual;
        }
        return actual.withStreams(
                restate(expected.output(), actual.output()), restate(expected.errors(), actual.errors()));
    }

    private Output restate(Output expected, Output actual) {
        if (expected.equals(actual) || expected.sizeKept() < expected.size() || actual.sizeKept() < actual.size()) {
            return actual;
        }
        try (Lines old = new Lines(expected);
                Lines fresh = new Lines(actual)) {
            boolean isExcused = false;
            while (true) {
                String line = old.next();
                String other = fresh.next();
                if (line.isEmpty() && other.isEmpty()) {
                    // Bytes that are no text may differ and still read alike.
                    return isExcused || old.hasTrace || fresh.hasTrace ? expected : actual;
                } else if (!line.equals(other) && !isSame(line, other)) {
                    boolean isShort = Math.max(expected.size(), actual.size()) <= MOST_BYTES_RESTATED;
                    return isShort && (isExcused || old.start != fresh.start)
                            ? Output.of(expected.text().substring(0, (int) old.start)
                                    + actual.text().substring((int) fresh.start))
                            : actual;
                }
                isExcused |= !line.equals(other);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isSame(String line, String other) {
        List<String> old = atomsOf(line);
        List<String> fresh = atomsOf(other);
        int at = 0;
        int otherAt = 0;
        while (at < old.size() && otherAt < fresh.size()) {
            if (old.get(at).equals(fresh.get(otherAt))) {
                at++;
                otherAt++;
            } else if (isRenamed(old.get(at), fresh.get(otherAt))) {
                at = endOfName(old, at, names().before());
                otherAt = endOfName(fresh, otherAt, names().after());
            } else {
                return false;
            }
        }
        return at == old.size() && otherAt == fresh.size();
    }

    private static List<String> atomsOf(String line) {
        return ATOM.matcher(withoutDetails(line))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** To print one old name in place of another is a fault, even if the tool has removed what had those names. */
    private boolean isRenamed(String old, String fresh) {
        return Character.isJavaIdentifierStart(old.charAt(0))
                && names().before().contains(old)
                && names().after().contains(fresh)
                && !names().before().contains(fresh);
    }

    /** A class may have moved to a package of another depth, or out of the class around it. */
    private static int endOfName(List<String> atoms, int start, Set<String> words) {
        int end = start + 1;
        while (end + 1 < atoms.size() && ".$/".contains(atoms.get(end)) && words.contains(atoms.get(end + 1))) {
            end += 2;
        }
        return end;
    }

    /** Whether the second version has no class of a new name. */
    public boolean keepsClassNames() {
        try (ClassPath old = ClassPath.of(before);
                ClassPath fresh = ClassPath.of(after)) {
            return new HashSet<>(old.classNames()).containsAll(fresh.classNames());
        }
    }

    private synchronized Names names() {
        if (names == null) {
            names = new Names(wordsIn(before), wordsIn(after));
        }
        return names;
    }

    private static Set<String> wordsIn(List<Path> classPath) {
        Set<String> words = new HashSet<>();
        Consumer<String> add = name -> words.addAll(List.of(name.split("[/$]", -1)));
        try (ClassPath classes = ClassPath.of(classPath)) {
            for (String name : classes.classNames()) {
                add.accept(name);
                add.accept("L" + name); // as in the name of an array's class
                try {
                    ClassFile file = ClassFile.parse(Objects.requireNonNull(classes.read(name)));
                    file.fields().forEach(field -> add.accept(field.name()));
                    file.methods().forEach(method -> add.accept(method.name()));
                } catch (BadInputException malformed) {
                    // A class that does not load has no members for a program to name.
                }
            }
        }
        return words;
    }

    /** The lines of an output with their ends, but for those of stack traces. */
    private static final class Lines implements AutoCloseable {
        private final BufferedReader reader;
        private long position;

        /** Where the last line starts, in characters. */
        long start;

        boolean hasTrace;

        Lines(Output output) {
            reader = new BufferedReader(new InputStreamReader(output.open(), Charset.defaultCharset()));
        }

        /** Empty at the end. */
        String next() throws IOException {
            StringBuilder line = new StringBuilder();
            do {
                hasTrace |= !line.isEmpty();
                start = position;
                line.setLength(0);
                for (int each = reader.read(); each >= 0; each = each == '\n' ? -1 : reader.read()) {
                    line.append((char) each);
                }
                position += line.length();
            } while (LINE_OF_TRACE.matcher(line.toString().stripTrailing()).matches());
            return line.toString();
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }
}
