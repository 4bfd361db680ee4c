package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArgumentFileTest {
    @TempDir
    Path folder;

    @Test
    void quotesHoldWordsTogetherAndCommentsAreSkipped() {
        assertThat(ArgumentFile.split("# first\n-cp \"my classes\":lib # rest\n'a # b' ''"))
                .containsExactly("-cp", "my classes:lib", "a # b", "");
    }

    @Test
    void backslashEscapesOnlyInsideQuotes() {
        assertThat(ArgumentFile.split("c:\\tmp \"c:\\\\tmp\\t\" \"one\\\n    two\""))
                .containsExactly("c:\\tmp", "c:\\tmp\t", "onetwo");
    }

    @Test
    void lineEndsAndByteOrderMarkMakeNoDifference() throws IOException {
        Path file = Files.writeString(folder.resolve("words"), "\uFEFF-cp\r\n\r\nclasses\r\nMain\r\n");
        assertThat(ArgumentFile.read(file)).containsExactly("-cp", "classes", "Main");
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() throws IOException {
        Path file = Files.writeString(folder.resolve("words"), "Main", UTF_16);
        assertThatThrownBy(() -> ArgumentFile.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("words", "UTF-8");
    }
}
