package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad input ends with status 2 and a message that names it and the cause. */
class BadInputTest {
    @TempDir
    Path folder;

    static Stream<Arguments> damagedFiles() {
        byte[] whole = Samples.arithmeticClass();
        byte[] future = whole.clone();
        future[7] = (byte) 200;
        return Stream.of(
                arguments("Cut.class", Arrays.copyOf(whole, whole.length / 2), "Truncated"),
                arguments("Empty.class", new byte[0], "Truncated"),
                arguments("Text.class", "not a class file".getBytes(UTF_8), "magic"),
                arguments("Future.class", future, "version"),
                arguments("Broken.java", "class Broken { int }".getBytes(UTF_8), "expected"),
                arguments("NoMain.java", "class NoMain {}".getBytes(UTF_8), "main"),
                arguments("Shouted.JAVA", new byte[0], "must end in"),
                arguments("garbled.ir", "?".getBytes(UTF_8), "1:1"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("damagedFiles")
    void damagedFile(String name, byte[] content, String cause) throws IOException {
        Path file = Files.write(folder.resolve(name), content);
        assertRefused(Invocation.of("run", file), name.substring(0, name.indexOf('.')), cause);
    }

    @Test
    void tornJar() throws IOException {
        Path jar = Files.writeString(folder.resolve("torn.jar"), "PK\3\4torn");
        assertRefused(Invocation.of("run", "-jar", jar), "torn.jar", "not a readable jar");
        assertRefused(Invocation.of("run", "-cp", jar, "Main"), "torn.jar");
    }

    @Test
    void jarWithoutMainClass() throws IOException {
        Path jar = Samples.jar(folder.resolve("headless.jar"), Map.of("Arithmetic.class", Samples.arithmeticClass()));
        assertRefused(Invocation.of("compare", "-jar", jar), "headless.jar", "Main-Class");
    }

    @Test
    void compareRefusesWhatNoEngineCanStart() {
        assertRefused(Invocation.of("compare", "-cp", folder, "Absent"), "Absent");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frobnicate                                       | frobnicate
            run                                              | name a program
            run Absent.java                                  | Absent.java
            run -cp nowhere Absent                           | Absent
            run -cp                                          | -cp needs a value
            run --engine turbo Main                          | turbo
            run --colour Main                                | --colour
            run -Xssmuch Main                                | -Xssmuch
            run -XX:CompileThreshold=-1 Main                 | CompileThreshold
            run --module-path lib -m app                     | Module app not found
            run --patch-module java.base=lib Main            | the JDK cannot be changed
            run -p lib --add-opens app=other Main            | MODULE/PACKAGE=TARGET
            run -p                                           | -p needs a value
            run -javaagent:agent.jar Main                    | agents
            run -jar .                                       | is a folder
            run --engine stack -Xcomp Main                   | -Xcomp
            run @absent.options                              | absent.options
            run --passes nonesuch Main                       | nonesuch
            run --plugin absent.jar Main                     | absent.jar
            compare --max-steps 0 Main                       | --max-steps
            compare --timeout -1 Main                        | --timeout
            compare --jit -Xint Main                         | -Xint
            compare --no-host --host-option -Xint Main       | --no-host
            compare --host-java nowhere/java Main            | nowhere/java
            compare --host-option -XX:+NoSuchFlag Main       | NoSuchFlag
            compare --json nowhere/report.json Main          | nowhere
            compare --json Main.java Main                    | overwrite
            """)
    void badUsage(String commandLine, String culprit) {
        assertRefused(Invocation.of((Object[]) commandLine.split(" ")), culprit);
    }

    @Test
    void anEarlierReportSurvivesARefusal() throws IOException {
        Path report = Files.writeString(folder.resolve("report.json"), "earlier");
        assertRefused(Invocation.of("compare", "--json", report, "Absent.java"), "Absent.java");
        assertThat(report).hasContent("earlier");
    }

    private static void assertRefused(Invocation invocation, String... words) {
        assertThat(invocation.err()).startsWith("unstack: ").contains(words).doesNotContain("\tat ");
        assertThat(invocation.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(invocation.out()).isEmpty();
    }
}
