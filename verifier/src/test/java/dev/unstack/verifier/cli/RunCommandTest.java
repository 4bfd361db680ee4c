package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    private static final Invocation PRINTS_90000 = new Invocation(0, "90000\n", "");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"--engine=stack", "--engine=register", "-O0", "-O1", "-Xint", "-Xcomp", "-client"})
    void runsASource(String option) {
        assertThat(Invocation.of("run", option, Samples.ARITHMETIC)).isEqualTo(PRINTS_90000);
    }

    @Test
    void findsAProgramHoweverItIsNamed() throws IOException {
        Path classes = Files.createDirectory(folder.resolve("my classes"));
        Path classFile = Files.write(classes.resolve("Arithmetic.class"), Samples.arithmeticClass());
        Samples.jar(folder.resolve("library.jar"), Map.of("Arithmetic.class", Samples.arithmeticClass()));
        Path jar = Samples.jar(
                folder.resolve("app.jar"),
                Map.of("META-INF/MANIFEST.MF", "Main-Class: Arithmetic\nClass-Path: library.jar\n".getBytes(UTF_8)));
        Path words = Files.writeString(folder.resolve("words"), "-cp '" + classes + "'\nArithmetic");

        assertThat(Invocation.of("run", classFile)).isEqualTo(PRINTS_90000);
        assertThat(Invocation.of("run", Files.copy(classFile, folder.resolve("Renamed.class"))))
                .isEqualTo(PRINTS_90000);
        assertThat(Invocation.of("run", "--class-path", classes, "Arithmetic")).isEqualTo(PRINTS_90000);
        assertThat(Invocation.of("run", "-cp", folder + "/*", "Arithmetic")).isEqualTo(PRINTS_90000);
        assertThat(Invocation.of("run", "-jar", jar)).isEqualTo(PRINTS_90000);
        assertThat(Invocation.of("run", "@" + words)).isEqualTo(PRINTS_90000);
    }

    @Test
    void argumentsStreamsAndExitStatusPassThrough() throws IOException {
        Path source = Samples.withMain(folder, """
                System.out.print(String.join(",", args));
                System.err.print(new String(System.in.readAllBytes()));
                System.exit(42);""");
        assertThat(Invocation.withInput("typed", "run", source, "--help", "-O1", "@file"))
                .isEqualTo(new Invocation(42, "--help,-O1,@file", "typed"));
    }

    @Test
    void theEngineIsTheOneThatWasNamedLast() {
        assertThat(Invocation.of("run", "--engine", "stack", "-Xcomp", Samples.ARITHMETIC)
                        .err())
                .contains("no compiler");
        assertThat(Invocation.of("run", "--engine", "stack", "--engine", "register", "-Xcomp", Samples.ARITHMETIC))
                .isEqualTo(PRINTS_90000);
    }

    @Test
    void assertionsAreOffUnlessEnabled() throws IOException {
        Path source = Samples.withMain(folder, "assert false : \"broken\";");
        assertThat(Invocation.of("run", source).status()).isZero();
        assertThat(Invocation.of("run", "-ea", "-da:Sample", source).status()).isZero();
        assertThat(Invocation.of("run", "-ea", source))
                .isEqualTo(new Invocation(
                        1,
                        "",
                        "Exception in thread \"main\" java.lang.AssertionError: broken\n"
                                + "\tat Sample.main(Sample.java:2)\n"));
    }

    @Test
    void jsonSaysHowManyMethodsWereInterpreted() throws IOException {
        Path file = folder.resolve("run.json");
        Invocation.of("run", "-O1", "-Xint", "--json", file, Samples.ARITHMETIC);
        JsonObject report = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
        assertThat(report.get("format").getAsInt()).isEqualTo(1);
        assertThat(report.get("methodsInterpreted").getAsInt()).isEqualTo(3);
        assertThat(report.get("methodsCompiled").getAsInt()).isZero();
    }

    @Test
    void everyCommandHasAHelpPage() {
        for (UnstackCommand command : Commands.all()) {
            assertThat(Invocation.of("--help").out()).contains(command.name());
            assertThat(Invocation.of(command.name(), "--help").out())
                    .contains("unstack " + command.name(), "--plugin", "-O1");
            assertThat(Invocation.of(command.name(), "--version")).isEqualTo(Invocation.of("--version"));
        }
    }
}
