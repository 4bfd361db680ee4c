package dev.unstack.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.unstack.verifier.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that print what no specification fixes. The first line of each gives its verdict and reason. */
@Tag("slow")
class VerdictsTest {
    private static final Path SOURCES = Path.of("src/verdicts");

    @TempDir
    static Path classes;

    @BeforeAll
    static void build() throws IOException {
        Guests.compile(SOURCES, classes);
    }

    @TestFactory
    Stream<DynamicTest> theReasonNamesTheCause() throws IOException {
        return Guests.filesIn(SOURCES, ".java").stream()
                .map(source -> dynamicTest(Guests.stemOf(source), () -> {
                    String[] header = Files.readAllLines(source)
                            .get(0)
                            .substring("// ".length())
                            .split(": ", 2);
                    String report = compare(Guests.stemOf(source));
                    assertThat(report.lines().findFirst().orElseThrow())
                            .as(report)
                            .startsWith(header[0])
                            .contains(header[1]);
                }));
    }

    /** The property stands in for a fault of the real JVM. */
    @ParameterizedTest
    @ValueSource(strings = {"HashesByIdentity", "KeepsADeadline", "ReadsClocks", "TimesItsPool"})
    void aFaultIsFoundAllTheSame(String program) {
        assertThat(compare("--host-option=-Dflavour=other", program)).startsWith("differ: java stands alone");
    }

    @Test
    void aMainClassOfTheJdkIsNoFault() {
        assertThat(compare("com.sun.tools.javac.Main"))
                .startsWith("inconclusive")
                .contains("a class of the JDK");
    }

    private static String compare(String... words) {
        List<String> command = new ArrayList<>(List.of("compare", "-Xmx64m", "-cp", classes.toString()));
        command.addAll(List.of(words));
        var report = new ByteArrayOutputStream();
        Main.execute(command, InputStream.nullInputStream(), new PrintStream(report, true, UTF_8), System.err);
        return report.toString(UTF_8);
    }
}
