package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that can be seen of a run from outside. */
record Outcome(int status, String out, String err) {
    private static final int LINES_SHOWN = 4;

    void assertSameAs(Outcome expected) {
        assertSameText("standard error", err, expected.err);
        assertSameText("standard output", out, expected.out);
        assertThat(status).as("exit status").isEqualTo(expected.status);
    }

    /** Outputs are long, so a failure shows only where they part. */
    private static void assertSameText(String stream, String actual, String expected) {
        String[] actualLines = actual.split("\n", -1);
        String[] expectedLines = expected.split("\n", -1);
        int line = Arrays.mismatch(actualLines, expectedLines);
        if (line >= 0) {
            assertThat(Stream.of(actualLines).skip(line).limit(LINES_SHOWN).collect(Collectors.joining("\n")))
                    .as("%s from line %d", stream, line + 1)
                    .isEqualTo(Stream.of(expectedLines)
                            .skip(line)
                            .limit(LINES_SHOWN)
                            .collect(Collectors.joining("\n")));
        }
        assertThat(actual).as(stream).isEqualTo(expected);
    }
}
