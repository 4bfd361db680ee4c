package dev.unstack.verifier.compare;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * What a run wrote to one stream. Two outputs are equal when all their bytes are.
 *
 * @param beginning the first 64 KiB, as text
 * @param size the number of bytes in all
 * @param digest the SHA-256 of all of them
 */
public record Output(String beginning, long size, String digest) {
    private static final int KEPT_BYTES = 64 * 1024;

    static Output read(Path file) throws IOException {
        try (DigestInputStream in =
                new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            byte[] beginning = in.readNBytes(KEPT_BYTES);
            long size = beginning.length + in.transferTo(OutputStream.nullOutputStream());
            String digest = HexFormat.of().formatHex(in.getMessageDigest().digest());
            return new Output(new String(beginning, Charset.defaultCharset()), size, digest);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JDK has SHA-256", e);
        }
    }

    /** Whether {@link #beginning} is less than the whole. */
    public boolean isCut() {
        return size > KEPT_BYTES;
    }
}
