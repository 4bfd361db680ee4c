package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What compare does with command lines and streams that could cost the user a file or a wrong verdict. */
class CompareUsageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"-cp", "-cp other.jar", "--class-path=other.jar", "-Djava.class.path=other.jar", "-jar"})
    void javaCannotBeGivenAnotherProgram(String option) {
        assertRefused(Invocation.of("compare", "--host-option=" + option, Samples.ARITHMETIC), "the same program");
    }

    @Test
    void aSecondValueDoesNotReplaceTheFirst() {
        assertRefused(Invocation.of("compare", "--timeout", 5, "--timeout", 6, Samples.ARITHMETIC), "--timeout");
    }

    @Test
    void twoReportsCannotShareAPath() {
        Path report = folder.resolve("report");
        Path sameReport = folder.resolve("./report");

        assertRefused(Invocation.of("compare", "--json", report, "--csv", sameReport, Samples.ARITHMETIC), "report");
        assertThat(report).doesNotExist();
    }

    @Test
    void aReportCannotReplaceAnArgumentUnderAnotherName() throws IOException {
        Path data = Files.writeString(folder.resolve("data.txt"), "precious");
        Path link = Files.createSymbolicLink(folder.resolve("link.txt"), data);

        assertRefused(Invocation.of("compare", "--csv", link, Samples.ARITHMETIC, data), "link.txt");
        assertThat(data).hasContent("precious");
    }

    @Test
    void aBrokenExpressionIsNamed() {
        assertRefused(Invocation.of("compare", "--ignore", "(open", Samples.ARITHMETIC), "--ignore (open");
    }

    @Test
    void ignoredTextIsNoDifference() throws IOException {
        Path source = Samples.withMain(folder, """
                System.out.println("out " + System.getProperty("there"));
                System.err.println("err " + System.getProperty("there"));""");

        Invocation result = Invocation.of(
                "compare", "--host-option=-Dthere=yes", "--ignore", "out \\w+", "--ignore", "(?<=err ).*", source);

        assertThat(result.out()).startsWith("agree");
    }

    @Test
    void aProgramThatLacksAClassHasNotRun() throws IOException {
        Path source = Samples.withMain(folder, "Class.forName(\"absent.Library\");");

        Invocation result = Invocation.of("compare", source);

        assertThat(result.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
        assertThat(result.out()).contains("absent.Library");
    }

    @Test
    void outputThatCannotBeWrittenIsNoSuccess() {
        OutputStream fullDisk = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        var err = new ByteArrayOutputStream();

        int status = Main.execute(
                List.of("translate", Samples.ARITHMETIC.toString()),
                InputStream.nullInputStream(),
                new PrintStream(fullDisk),
                new PrintStream(err));

        assertRefused(new Invocation(status, "", err.toString()), "cannot write to standard output");
    }

    private static void assertRefused(Invocation invocation, String cause) {
        assertThat(invocation.err()).startsWith("unstack: ").contains(cause);
        assertThat(invocation.status()).isEqualTo(ExitStatus.BAD_INPUT);
    }
}
