package dev.unstack.verifier.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.regex.Pattern;

/** Takes out of each line what the user has said to ignore. Closing it passes on an unfinished last line. */
final class Blanking extends OutputStream {
    private final OutputStream sink;
    private final List<Pattern> patterns;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    private Blanking(OutputStream sink, List<String> expressions) {
        this.sink = sink;
        this.patterns = expressions.stream().map(Pattern::compile).toList();
    }

    static OutputStream of(List<String> expressions, OutputStream sink) {
        return expressions.isEmpty() ? sink : new Blanking(sink, expressions);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        int start = offset;
        for (int next = offset; next < offset + length; next++) {
            if (bytes[next] == '\n' || line.size() + next - start >= Output.CHUNK_BYTES) {
                line.write(bytes, start, next + 1 - start);
                start = next + 1;
                endLine();
            }
        }
        line.write(bytes, start, offset + length - start);
    }

    /** A line without a match passes as it is, since it need not be text. */
    private void endLine() throws IOException {
        String text = line.toString(Charset.defaultCharset());
        String blanked = text;
        for (Pattern pattern : patterns) {
            blanked = pattern.matcher(blanked).replaceAll("");
        }
        sink.write(blanked.equals(text) ? line.toByteArray() : blanked.getBytes(Charset.defaultCharset()));
        line.reset();
    }

    @Override
    public synchronized void close() throws IOException {
        endLine();
    }
}
