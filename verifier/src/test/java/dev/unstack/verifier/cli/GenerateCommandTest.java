package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.tool.Jars;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenerateCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"some programs.jar", "new/classes", "."})
    void eachProgramRunsFromAPackageOfItsOwn(String name) throws Exception {
        Path out = folder.resolve(name);

        assertThat(Invocation.of("generate", "--seed", 7, "--count", 3, "--out", out)
                        .out())
                .startsWith("seed 7: wrote 3 programs, p1.Main to p3.Main");
        assertThat(Jars.read(out).get("p1/Main.class"))
                .isEqualTo(GeneratedProgram.of(7, GeneratorOptions.DEFAULT.inPackage("p1"))
                        .classes()
                        .get("p1/Main"));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {out.toUri().toURL()}, null)) {
            assertThat(loader.loadClass("p3.Main").getMethod("run").invoke(null))
                    .asString()
                    .isNotEmpty();
        }
    }

    @Test
    void theSameSeedGivesTheSameJarInPlaceOfAnOlderOne() throws IOException {
        Path first = folder.resolve("first.jar");
        Path second = Files.writeString(folder.resolve("second.jar"), "older");
        Invocation.of("generate", "--seed", 1, "--count", 2, "--out", first);
        Invocation.of("generate", "--seed", 1, "--count", 2, "--out", second);

        assertThat(second).hasSameBinaryContentAs(first);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactlyInAnyOrder(first, second);
        }
    }

    @Test
    void theOptionsShapeThePrograms() throws IOException {
        Invocation.of(
                "generate",
                "--seed",
                1,
                "--count",
                1,
                "--release",
                8,
                "--like-javac",
                "--with",
                "enums",
                "--out",
                folder);

        assertThat(Jars.read(folder).values()).hasSizeGreaterThan(1).allMatch(bytes -> bytes[7] == 52);
        assertThat(Invocation.of("generate", "--features").out().lines()).contains("enums", "hot-loops");
    }

    @ParameterizedTest
    @CsvSource({
        "--with=nonsense, no feature 'nonsense'",
        "--release=0, release",
        "--count=0, --count",
        "--count=1, is in the way"
    })
    void badUsageWritesNothing(String option, String message) throws IOException {
        Path notes = Files.writeString(folder.resolve("notes"), "mine");
        Invocation result = Invocation.of("generate", option, "--out", folder);

        assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(result.err()).contains(message);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(notes);
        }
    }
}
