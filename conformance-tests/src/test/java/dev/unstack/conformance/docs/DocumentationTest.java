package dev.unstack.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the samples of the README and of the manual. {@link ManualPage} says how they are written. */
class DocumentationTest {
    private static final Path ROOT = Path.of("..");

    @TestFactory
    List<DynamicTest> samplesDoWhatTheManualSays(@TempDir Path scratch) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages()) {
            Path folder = Files.createDirectory(scratch.resolve(page.getFileName()));
            copyExamples(folder);
            tests.addAll(new ManualPage(page, folder).samples());
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    @Test
    void linksLeadToFiles() throws IOException {
        List<Path> targets = new ArrayList<>();
        for (Path page : pages()) {
            targets.addAll(ManualPage.linkedFrom(page));
        }
        assertThat(targets).isNotEmpty();
        assertThat(targets.stream().filter(Files::notExists).distinct())
                .as("missing files")
                .isEmpty();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> manual = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, manual)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    private static void copyExamples(Path folder) throws IOException {
        Path copy = Files.createDirectory(folder.resolve("examples"));
        try (Stream<Path> examples = Files.list(ROOT.resolve("examples"))) {
            for (Path example : examples.filter(Files::isRegularFile).toList()) {
                Files.copy(example, copy.resolve(example.getFileName()));
            }
        }
    }

    @Test
    void anEllipsisSkipsTextAndNothingElseDoes() {
        assertThat(ManualPage.matches("a\n...\nd ... f\n", "a\nb\nc\nd e f\n")).isTrue();
        assertThat(ManualPage.matches("a\n...\n", "a\n")).isTrue();
        assertThat(ManualPage.matches("a\nc\n", "a\nb\nc\n")).isFalse();
        assertThat(ManualPage.matches("a...c\n", "a\nb\nc\n")).isFalse();
        assertThat(ManualPage.matches("a.c\n", "abc\n")).isFalse();
    }
}
