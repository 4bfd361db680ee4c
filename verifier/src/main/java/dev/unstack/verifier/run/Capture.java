package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a run prints into an {@link Output}, in bounded memory. */
final class Capture extends OutputStream {
    private final @Nullable ChunkStore store;
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private final List<String> digests = new ArrayList<>();
    private byte @Nullable [] first;
    private String digest;
    private boolean isWanted = true;

    /** Without a store, all but the first and the last chunk is only digested. */
    Capture(String stream, @Nullable ChunkStore store) {
        this.digest = stream;
        this.store = store;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (chunk.size() == Output.CHUNK_BYTES) {
                endChunk();
            }
            int part = Math.min(length - done, Output.CHUNK_BYTES - chunk.size());
            chunk.write(bytes, offset + done, part);
            done += part;
        }
    }

    private void endChunk() throws IOException {
        byte[] bytes = chunk.toByteArray();
        chunk.reset();
        String before = digest;
        digest = digestOf(before, bytes);
        if (first == null) {
            first = bytes;
            isWanted = store != null && store.isFirstToFollow(before, digest);
        } else {
            digests.add(digest);
            isWanted = isWanted && store != null && store.keep(before, digest, bytes);
        }
    }

    private static String digestOf(String before, byte[] bytes) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(before.getBytes(ISO_8859_1));
            return HexFormat.of().formatHex(sha.digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    synchronized Output output() {
        return first == null
                ? new Output(chunk.toByteArray(), List.of(), new byte[0], null)
                : new Output(first, List.copyOf(digests), chunk.toByteArray(), store);
    }
}
