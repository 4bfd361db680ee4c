package dev.unstack.verifier.cli;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;

/** Leaves a terminal unread until a line has been typed, since a job that reads it from the background is stopped. */
final class TerminalInput extends FilterInputStream {
    private static final long POLL_NANOS = 50_000_000;

    private boolean typedOn;

    TerminalInput(InputStream terminal) {
        super(terminal);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        while (!typedOn && in.available() == 0) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        typedOn = true;
        return in.read(buffer, offset, length);
    }
}
