package dev.unstack.verifier.cli;

import dev.unstack.verifier.compare.Verdict;

/** The exit statuses of every command but {@code run}, which passes on the program's own. */
final class ExitStatus {
    /** Done; the engines agree. */
    static final int DONE = 0;

    /** The engines differ, or a method failed to translate. */
    static final int DIFFER = 1;

    /** Bad usage or bad input. */
    static final int BAD_INPUT = 2;

    /** A limit was reached, or the program disagrees with itself. */
    static final int INCONCLUSIVE = 3;

    /** A bug of ours: EX_SOFTWARE of sysexits.h. */
    static final int INTERNAL_ERROR = 70;

    /** As after SIGPIPE. */
    static final int BROKEN_PIPE = 141;

    private ExitStatus() {}

    static int of(Verdict verdict) {
        return switch (verdict) {
            case AGREE -> DONE;
            case DIFFER -> DIFFER;
            case INCONCLUSIVE -> INCONCLUSIVE;
        };
    }
}
