package dev.unstack.verifier.compare;

import java.util.Locale;

/** Whether the contenders did the same. */
public enum Verdict {
    /** The program ran, and all its outcomes are the same. */
    AGREE,
    /** They are not, and the cause is a fault: in an engine, a pass or a JVM. */
    DIFFER,
    /** Nothing can be said of the contenders, for a reason that the judgement names. */
    INCONCLUSIVE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
