package dev.unstack.verifier.compare;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where some runs first part, and what each of them has there. Outputs may be far larger than memory. */
record FirstMismatch(String place, List<String> values) {
    /** The bytes of a long line that are shown on either side of the mismatch. */
    private static final int CONTEXT = 100;

    static FirstMismatch among(List<EngineRun> runs) throws IOException {
        FirstMismatch mismatch = inFiles(
                "standard output", runs.stream().map(EngineRun::outputFile).toList());
        if (mismatch == null) {
            mismatch = inFiles(
                    "standard error", runs.stream().map(EngineRun::errorFile).toList());
        }
        if (mismatch == null) {
            List<String> codes = runs.stream()
                    .map(run -> Integer.toString(run.outcome().exitCode()))
                    .toList();
            mismatch = new FirstMismatch("exit status", codes);
        }
        return mismatch;
    }

    static @Nullable FirstMismatch inFiles(String stream, List<Path> files) throws IOException {
        long offset = Long.MAX_VALUE;
        for (Path file : files) {
            long mismatch = Files.mismatch(files.get(0), file);
            offset = mismatch < 0 ? offset : Math.min(offset, mismatch);
        }
        if (offset == Long.MAX_VALUE) {
            return null;
        }
        Line line = Line.holding(offset, files.get(0));
        List<String> values = new ArrayList<>();
        for (Path file : files) {
            values.add(line.excerpt(file, offset));
        }
        return new FirstMismatch(stream + ", line " + line.number(), values);
    }

    private record Line(long number, long start) {
        static Line holding(long offset, Path file) throws IOException {
            long number = 1;
            long start = 0;
            try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
                for (long position = 0; position < offset; position++) {
                    if (in.read() == '\n') {
                        number++;
                        start = position + 1;
                    }
                }
            }
            return new Line(number, start);
        }

        String excerpt(Path file, long mismatch) throws IOException {
            long from = Math.max(start, mismatch - CONTEXT);
            byte[] bytes;
            try (InputStream in = Files.newInputStream(file)) {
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
