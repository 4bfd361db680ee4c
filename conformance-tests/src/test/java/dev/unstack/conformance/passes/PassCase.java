package dev.unstack.conformance.passes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A test of passes that is a file of IR. Its comments say what to do and what to expect:
 *
 * <pre>
 * # passes: inline,dce
 * # call: f(3, 4) = 7
 * # call: f(1, 0) throws ArithmeticException
 * ...
 * #| the method Test.f, as the passes leave it
 * </pre>
 */
record PassCase(Path file, List<String> lines) {
    private static final String PASSES = "# passes: ";
    private static final String CALL = "# call: ";
    private static final String EXPECTED_IR = "#| ";
    private static final Pattern CALL_PARTS = Pattern.compile("f\\((.*?)\\) (.*)");

    /** A call of {@code Test.f}. Its outcome is written {@code = VALUE} or {@code throws CLASS}. */
    record Call(List<Integer> arguments, String outcome) {}

    static PassCase read(Path file) throws IOException {
        return new PassCase(file, Files.readAllLines(file));
    }

    List<String> passNames() {
        return List.of(linesAfter(PASSES).get(0).split(","));
    }

    List<Call> calls() {
        return linesAfter(CALL).stream().map(PassCase::parseCall).toList();
    }

    private static Call parseCall(String text) {
        Matcher parts = CALL_PARTS.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("expected f(ARGUMENTS) and an outcome but found " + text);
        }
        List<Integer> arguments = Stream.of(parts.group(1).split(", "))
                .filter(argument -> !argument.isEmpty())
                .map(Integer::valueOf)
                .toList();
        return new Call(arguments, parts.group(2));
    }

    List<String> expectedIr() {
        return linesAfter(EXPECTED_IR);
    }

    /** Rewrites the expected IR, and nothing else. */
    void bless(List<String> ir) throws IOException {
        String input =
                lines.stream().filter(line -> !line.startsWith(EXPECTED_IR)).collect(Collectors.joining("\n"));
        String expected = ir.stream().map(line -> EXPECTED_IR + line + "\n").collect(Collectors.joining());
        Files.writeString(file, input.stripTrailing() + "\n\n" + expected);
    }

    private List<String> linesAfter(String prefix) {
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }
}
