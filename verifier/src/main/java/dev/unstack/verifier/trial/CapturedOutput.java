package dev.unstack.verifier.trial;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.zip.CRC32;

/** What a run prints. Past a megabyte only a checksum is kept, so a program that prints without end fills no heap. */
final class CapturedOutput extends OutputStream {
    private static final int KEPT_BYTES = 1 << 20;

    private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
    private final CRC32 checksum = new CRC32();
    private long size;

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        kept.write(bytes, offset, Math.min(length, KEPT_BYTES - kept.size()));
        checksum.update(bytes, offset, length);
        size += length;
    }

    synchronized String text() {
        String text = kept.toString(Charset.defaultCharset());
        return size == kept.size() ? text : text + "\n(" + size + " bytes in all, CRC " + checksum.getValue() + ")";
    }
}
