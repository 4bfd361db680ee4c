package dev.unstack.verifier.run;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run wrote to one stream. Two outputs are equal when all their bytes are. It may be far larger than memory, so
 * it is a chain of chunks, of which only the first and the last are held here.
 */
public final class Output {
    public static final Output NONE = new Output(new byte[0], List.of(), new byte[0], null);

    static final int CHUNK_BYTES = 1 << 20;

    private final byte[] first;
    /** For each whole chunk after the first, a digest of all the bytes up to its end. */
    private final List<String> digests;

    private final byte[] last;
    private final transient @Nullable ChunkStore store;

    Output(byte[] first, List<String> digests, byte[] last, @Nullable ChunkStore store) {
        this.first = first;
        this.digests = digests;
        this.last = last;
        this.store = store;
    }

    /** A character that the default charset lacks is spelt out, so that different texts stay different. */
    public static Output of(String text) {
        Charset charset = Charset.defaultCharset();
        CharsetEncoder encoder = charset.newEncoder();
        String encodable = encoder.canEncode(text)
                ? text
                : text.codePoints()
                        .mapToObj(Character::toString)
                        .map(each -> encoder.canEncode(each) ? each : "\\u%04x".formatted(each.codePointAt(0)))
                        .collect(Collectors.joining());
        return new Output(encodable.getBytes(charset), List.of(), new byte[0], null);
    }

    public long size() {
        return first.length + (long) digests.size() * CHUNK_BYTES + last.length;
    }

    /** The first mebibyte, with a line that stands for any more. */
    public String text() {
        String text = new String(first, Charset.defaultCharset());
        return size() == first.length
                ? text
                : text + "\n(" + size() + " bytes in all, checksum " + Integer.toHexString(hashCode()) + ")";
    }

    /** The last of it: all, if it is short. */
    public String ending() {
        String before = digests.isEmpty() ? new String(first, Charset.defaultCharset()) : "";
        return before + new String(last, Charset.defaultCharset());
    }

    /** How many bytes {@link #open} gives. They reach past the first that differs from another run's, if any does. */
    public long sizeKept() {
        int kept = storedChunks().size();
        return kept == digests.size() ? size() : first.length + (long) kept * CHUNK_BYTES;
    }

    /** Reads it from the start, for as long as its runner is open. */
    @SuppressWarnings("JdkObsolete") // the one way to chain streams lazily
    public InputStream open() {
        List<Path> stored = storedChunks();
        Stream<Supplier<byte[]>> middle = stored.stream().map(file -> () -> ChunkStore.read(file));
        Stream<Supplier<byte[]>> end = stored.size() == digests.size() ? Stream.of(() -> last) : Stream.empty();
        Iterator<InputStream> chunks = Stream.concat(Stream.concat(Stream.of(() -> first), middle), end)
                .<InputStream>map(chunk -> new ByteArrayInputStream(chunk.get()))
                .iterator();
        return new SequenceInputStream(new Enumeration<>() {
            @Override
            public boolean hasMoreElements() {
                return chunks.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return chunks.next();
            }
        });
    }

    private List<Path> storedChunks() {
        return store == null
                ? List.of()
                : digests.stream().map(store::file).takeWhile(Files::exists).toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Output that
                && Arrays.equals(first, that.first)
                && digests.equals(that.digests)
                && Arrays.equals(last, that.last);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(first), digests, Arrays.hashCode(last));
    }

    @Override
    public String toString() {
        return text();
    }
}
