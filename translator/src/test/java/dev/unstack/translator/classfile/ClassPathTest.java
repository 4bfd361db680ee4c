package dev.unstack.translator.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPathTest {
    @TempDir
    Path folder;

    @Test
    void theFirstEntryThatHasAClassWins() throws IOException {
        Path jar = jar("a b.jar", "", Map.of("p/A.class", "jar", "p/B.class", "jar"));
        Files.writeString(Files.createDirectories(folder.resolve("classes/p")).resolve("A.class"), "folder");
        try (var path = ClassPath.of(List.of(folder.resolve("absent"), folder.resolve("classes"), jar))) {
            assertThat(path.read("p/A")).asString().isEqualTo("folder");
            assertThat(path.read("p/B")).asString().isEqualTo("jar");
            assertThat(path.read("p/C")).isNull();
            assertThat(path.classNames()).containsExactly("p/A", "p/B");
        }
    }

    @Test
    void aStarStandsForTheJarsOfAFolder() throws IOException {
        Path jar = jar("a.jar", "", Map.of());
        Files.writeString(folder.resolve("notes.txt"), "");
        assertThat(ClassPath.expand(folder + "/*" + File.pathSeparator)).containsExactly(jar, Path.of("."));
    }

    @Test
    void manifestsAddEntriesEvenInACycle() throws IOException {
        Path first = jar("first.jar", "Class-Path: second%20one.jar\n", Map.of("A.class", ""));
        jar("second one.jar", "Class-Path: first.jar\n", Map.of("B.class", ""));
        try (var path = ClassPath.of(List.of(first))) {
            assertThat(path.classNames()).containsExactly("A", "B");
        }
        assertThat(ClassPath.classNamesIn(first)).containsExactly("A");
    }

    @Test
    void aManifestNamesItsEntriesByUrl() throws IOException {
        Path whole = jar("whole.jar", "", Map.of("B.class", ""));
        jar("near.jar", "", Map.of("C.class", ""));
        jar("a+b[1].jar", "", Map.of("D.class", ""));
        String names = whole.toUri() + " file:near.jar a+b[1].jar https:remote.jar";
        try (var path = ClassPath.of(List.of(jar("first.jar", "Class-Path: " + names + "\n", Map.of())))) {
            assertThat(path.classNames()).containsExactly("B", "C", "D");
        }
    }

    @Test
    void theMetadataThatMacOsLeavesBesideAJarIsSkipped() throws IOException {
        Path jar = jar("lib.jar", "", Map.of("A.class", ""));
        Files.writeString(jar.resolveSibling("._lib.jar"), "Mac OS X");
        try (var path = ClassPath.parse(jar.getParent() + "/*")) {
            assertThat(path.classNames()).containsExactly("A");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMultiReleaseJarShowsTheNewestClassThatFits(boolean isMultiRelease) throws IOException {
        Path jar = jar(
                "a.jar",
                "Multi-Release: " + isMultiRelease + "\n",
                Map.of(
                        "A.class",
                        "base",
                        "META-INF/versions/11/A.class",
                        "11",
                        "META-INF/versions/999/A.class",
                        "999"));
        try (var path = ClassPath.of(List.of(jar))) {
            assertThat(path.read("A")).asString().isEqualTo(isMultiRelease ? "11" : "base");
            assertThat(path.classNames()).containsExactly("A");
        }
    }

    @Test
    void aNameCannotLeaveItsFolder() throws IOException {
        Files.writeString(folder.resolve("A.class"), "");
        try (var path = ClassPath.of(List.of(Files.createDirectory(folder.resolve("classes"))))) {
            assertThat(path.read("../A")).isNull();
        }
    }

    @Test
    void aTornJarIsRefusedByName() throws IOException {
        Path jar = jar("torn.jar", "", Map.of("A.class", "text"));
        Files.write(jar, Arrays.copyOf(Files.readAllBytes(jar), 60));
        assertThatThrownBy(() -> ClassPath.of(List.of(jar)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("torn.jar", "not a readable jar");
    }

    @Test
    void anEntryPastTheLimitIsRefusedByName() throws IOException {
        Path jar = jar("big.jar", "", Map.of("A.class", "0".repeat(ClassPath.MAX_CLASS_BYTES + 1)));
        try (var path = ClassPath.of(List.of(jar))) {
            assertThatThrownBy(() -> path.read("A"))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("big.jar!/A.class", "64 MiB");
        }
    }

    @Test
    void aMalformedFileIsRefusedByName() throws IOException {
        Path file = Files.writeString(folder.resolve("Text.class"), "not a class file");
        assertThatThrownBy(() -> ClassPath.readClassFile(file)).hasMessageContainingAll("Text.class", "magic");
    }

    private Path jar(String name, String manifestLines, Map<String, String> files) throws IOException {
        byte[] manifest = ("Manifest-Version: 1.0\n" + manifestLines).getBytes(UTF_8);
        Path jar = folder.resolve(name);
        try (var out =
                new JarOutputStream(Files.newOutputStream(jar), new Manifest(new ByteArrayInputStream(manifest)))) {
            for (var file : files.entrySet()) {
                out.putNextEntry(new JarEntry(file.getKey()));
                out.write(file.getValue().getBytes(UTF_8));
            }
        }
        return jar;
    }
}
