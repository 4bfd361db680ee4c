package dev.unstack.verifier.compare;

import java.util.Locale;

/** Whether the engines did the same. */
public enum Verdict {
    /** Standard output, standard error, and so any uncaught exception, and the exit status are all the same. */
    AGREE,
    /** They are not, although the program repeats itself on the real JVM. */
    DIFFER,
    /** A limit was reached, guest code escaped the engines, or the program disagrees with itself. */
    INCONCLUSIVE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
