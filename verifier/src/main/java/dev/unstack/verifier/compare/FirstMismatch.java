package dev.unstack.verifier.compare;

import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where some runs first part, and what each of them has there. Outputs may be far larger than memory.
 *
 * @param part such as "standard output"
 * @param line the line of that part, or 0 if it has none
 */
record FirstMismatch(String part, long line, List<String> values) {
    /** The bytes of a long line that are shown on either side of the mismatch. */
    private static final int CONTEXT = 100;

    private static final int BLOCK = 64 * 1024;

    /** Compares outcomes that do not all agree. */
    static FirstMismatch among(List<Outcome> outcomes) {
        if (!outcomes.stream().allMatch(Outcome::isComplete)) {
            return new FirstMismatch(
                    "how the run ends",
                    0,
                    outcomes.stream().map(Outcome::summary).toList());
        }
        boolean isProgram = outcomes.get(0).ending() == Ending.EXITED;
        FirstMismatch mismatch = inOutputs(
                isProgram ? "standard output" : "its result",
                outcomes.stream().map(Outcome::output).toList());
        if (mismatch == null) {
            mismatch = inOutputs(
                    "standard error", outcomes.stream().map(Outcome::errors).toList());
        }
        if (mismatch == null && outcomes.stream().allMatch(outcomes.get(0)::endsLike)) {
            mismatch = FileMismatch.among(outcomes.stream().map(Outcome::files).toList());
        }
        return mismatch != null
                ? mismatch
                : new FirstMismatch(
                        isProgram ? "exit status" : "what is thrown",
                        0,
                        outcomes.stream().map(Outcome::detail).toList());
    }

    String place() {
        return line == 0 ? part : part + ", line " + line;
    }

    static @Nullable FirstMismatch inOutputs(String part, List<Output> outputs) {
        if (outputs.stream().allMatch(outputs.get(0)::equals)) {
            return null;
        }
        long readable = outputs.stream()
                .filter(output -> output.sizeKept() < output.size())
                .mapToLong(Output::sizeKept)
                .min()
                .orElse(Long.MAX_VALUE);
        FirstMismatch mismatch = inStreams(
                part, outputs.stream().<Source>map(output -> output::open).toList(), readable);
        return mismatch != null
                ? mismatch
                : new FirstMismatch(
                        part + ", past byte " + readable,
                        0,
                        outputs.stream()
                                .map(output -> output.size() + " bytes in all")
                                .toList());
    }

    /** Bytes that can be read again and again. */
    @FunctionalInterface
    interface Source {
        InputStream open() throws IOException;
    }

    /** Returns null if they are equal as far as they are readable. */
    static @Nullable FirstMismatch inStreams(String part, List<Source> sources, long readable) {
        try {
            long offset = readable;
            for (Source other : sources.subList(1, sources.size())) {
                offset = mismatch(sources.get(0), other, offset);
            }
            if (offset == readable) {
                return null;
            }
            Line line = Line.holding(offset, sources.get(0));
            List<String> values = new ArrayList<>();
            for (Source source : sources) {
                values.add(line.excerpt(source, offset));
            }
            return new FirstMismatch(part, line.number(), values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The offset of the first byte that differs, or the limit if none before it does. */
    private static long mismatch(Source first, Source second, long limit) throws IOException {
        try (InputStream one = first.open();
                InputStream other = second.open()) {
            for (long offset = 0; offset < limit; offset += BLOCK) {
                byte[] block = one.readNBytes(BLOCK);
                int index = Arrays.mismatch(block, other.readNBytes(BLOCK));
                if (index >= 0) {
                    return Math.min(limit, offset + index);
                } else if (block.length < BLOCK) {
                    break;
                }
            }
            return limit;
        }
    }

    private record Line(long number, long start) {
        static Line holding(long offset, Source source) throws IOException {
            long number = 1;
            long start = 0;
            try (InputStream in = source.open()) {
                for (long position = 0; position < offset; ) {
                    for (byte each : in.readNBytes((int) Math.min(BLOCK, offset - position))) {
                        position++;
                        if (each == '\n') {
                            number++;
                            start = position;
                        }
                    }
                }
            }
            return new Line(number, start);
        }

        String excerpt(Source source, long mismatch) throws IOException {
            long from = Math.max(start, mismatch - CONTEXT);
            byte[] bytes;
            try (InputStream in = source.open()) {
                in.skipNBytes(from);
                bytes = in.readNBytes(2 * CONTEXT);
            }
            String text = (from > start ? "..." : "") + new String(bytes, Charset.defaultCharset());
            int end = text.indexOf('\n');
            if (end >= 0) {
                return text.substring(0, end);
            }
            return bytes.length == 2 * CONTEXT ? text + "..." : text + "<end of output>";
        }
    }
}
