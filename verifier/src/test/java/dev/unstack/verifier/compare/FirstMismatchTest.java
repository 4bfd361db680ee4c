package dev.unstack.verifier.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.Output;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FirstMismatchTest {

    @Test
    void equalOutputsHaveNone() {
        assertThat(among("a\nb\n", "a\nb\n")).isNull();
    }

    @Test
    void theEarliestLineOfAnyPairIsShown() {
        assertThat(among("a\nb\nc\n", "a\nb\nx\n", "a\ny\nc\n"))
                .isEqualTo(new FirstMismatch("output", 2, List.of("b", "b", "y")));
    }

    @Test
    void aMissingLineEndIsVisible() {
        assertThat(among("a\n", "a").values()).containsExactly("a", "a<end of output>");
    }

    @Test
    void aLongLineIsCutAroundTheMismatch() {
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

    private FirstMismatch among(String... outputs) {
        return FirstMismatch.inOutputs(
                "output", Stream.of(outputs).map(Output::of).toList());
    }
}
