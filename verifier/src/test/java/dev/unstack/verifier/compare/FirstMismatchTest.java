package dev.unstack.verifier.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstMismatchTest {
    @TempDir
    Path folder;

    @Test
    void equalOutputsHaveNone() throws IOException {
        assertThat(among("a\nb\n", "a\nb\n")).isNull();
    }

    @Test
    void theEarliestLineOfAnyPairIsShown() throws IOException {
        assertThat(among("a\nb\nc\n", "a\nb\nx\n", "a\ny\nc\n"))
                .isEqualTo(new FirstMismatch("output, line 2", List.of("b", "b", "y")));
    }

    @Test
    void aMissingLineEndIsVisible() throws IOException {
        assertThat(among("a\n", "a").values()).containsExactly("a", "a<end of output>");
    }

    @Test
    void aLongLineIsCutAroundTheMismatch() throws IOException {
        String padding = "-".repeat(10_000);
        List<String> values =
                among(padding + "A" + padding, padding + "B" + padding).values();
        assertThat(values.get(0))
                .startsWith("...")
                .contains("A")
                .endsWith("...")
                .hasSizeLessThan(300);
        assertThat(values.get(1)).contains("B");
    }

    private FirstMismatch among(String... outputs) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String output : outputs) {
            files.add(Files.writeString(folder.resolve("output" + files.size()), output));
        }
        return FirstMismatch.inFiles("output", files);
    }
}
