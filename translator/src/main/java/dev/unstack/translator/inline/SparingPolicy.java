package dev.unstack.translator.inline;

/**
 * Inlines for the host's compilers, which inline by size themselves: only what leaves the code about as short, and
 * small constructors, because escape analysis cannot see into a call.
 */
public final class SparingPolicy implements InlinePolicy {
    /** Enough for the largest body that is taken. */
    private static final int LONGEST_METHOD = 70;

    /** A body of this many instructions takes no more room than the call. */
    private static final int TRIVIAL_SIZE = 3;

    private static final int ACCESSOR_SIZE = 6;
    private static final int CONSTRUCTOR_SIZE = 10;

    /** The room for constructors that call on. */
    private static final int MAX_GROWTH = 200;

    @Override
    public int longestMethod(double frequency) {
        return frequency < COLD ? 0 : LONGEST_METHOD;
    }

    /** A small body that calls on is not free: it could start a tree of calls that doubles at each level. */
    @Override
    public int growth(Offer offer) {
        InlineBodies.Body body = offer.body();
        boolean isTrivial = body.size() <= TRIVIAL_SIZE
                && body.calls().size() == 1
                && body.function().blocks().size() == 1;
        return body.calls().isEmpty() || (isTrivial && offer.target().isCertain()) ? 0 : body.size();
    }

    @Override
    public boolean accepts(Offer offer, int size, int grown) {
        int growth = growth(offer);
        if (offer.target().method().isConstructor()) {
            int room = offer.isInLoop() ? 2 * MAX_GROWTH + size : MAX_GROWTH;
            return offer.body().size() <= CONSTRUCTOR_SIZE && (growth == 0 || grown + growth <= room);
        }
        return offer.body().size() <= ACCESSOR_SIZE
                && growth == 0
                && (offer.target().isCertain() || offer.receiversSeen() == 1);
    }
}
