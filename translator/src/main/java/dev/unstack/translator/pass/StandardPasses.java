package dev.unstack.translator.pass;

import java.util.List;

/** The passes that come with the translator. */
public final class StandardPasses {
    private StandardPasses() {}

    /** {@return every pass once} */
    public static List<Pass> all() {
        return List.of();
    }

    /** {@return the passes of {@code -O2}, in the order in which they run; a pass may run more than once} */
    public static List<Pass> optimising() {
        return List.of();
    }
}
