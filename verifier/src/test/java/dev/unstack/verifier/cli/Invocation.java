package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** A command line that was run inside this JVM, and what came of it. */
record Invocation(int status, String out, String err) {
    static Invocation of(Object... words) {
        return withInput("", words);
    }

    static Invocation withInput(String input, Object... words) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Main.execute(
                Arrays.stream(words).map(String::valueOf).toList(),
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Invocation(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
