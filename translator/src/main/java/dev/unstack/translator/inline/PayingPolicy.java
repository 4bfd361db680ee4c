package dev.unstack.translator.inline;

import dev.unstack.translator.ir.Instruction;

/**
 * Inlines for an interpreter: where the work that a body is expected to save pays for the room that it takes.
 *
 * <p>A method is translated before it has run, so nothing says whether it is hot, and most are not. Counts of real
 * calls show that a long function spreads its runs thinly. So the price of an instruction rises as the function grows.
 */
public final class PayingPolicy implements InlinePolicy {
    private static final int LONGEST_METHOD = 400;
    private static final int LONGEST_COLD_METHOD = 16;

    /** The call and the return. */
    private static final int CALL_COST = 2;

    /** The guard itself, and the chance that it fails. */
    private static final double GUARD_COST = 1.5;

    /** The guard, which is long, and the call and the jump that remain behind it. */
    private static final int GUARD_SIZE = 4;

    /** A body that calls nothing no longer hides the fields that its caller has loaded. */
    private static final double LOADS_SAVED = 1.5;

    /** The saving that each added instruction must bring, for each square root of the function's size. */
    private static final double PRICE = 0.0055;

    /** A shorter function than this is hardly likelier to be hot. */
    private static final int BASE_SIZE = 10;

    /** A call in a loop has fewer rivals, so only this share of the function's first size raises its price. */
    private static final double SHARE_IN_LOOP = 0.125;

    /** However hot its calls seem, a function grows by no more than this many instructions and its own size. */
    private static final int MAX_GROWTH = 400;

    @Override
    public int longestMethod(double frequency) {
        return frequency < COLD ? LONGEST_COLD_METHOD : LONGEST_METHOD;
    }

    @Override
    public int growth(Offer offer) {
        return Math.max(offer.body().size() - CALL_COST + (offer.target().isCertain() ? 0 : GUARD_SIZE), 0);
    }

    @Override
    public boolean accepts(Offer offer, int size, int grown) {
        int growth = growth(offer);
        double price = PRICE * Math.sqrt((offer.isInLoop() ? SHARE_IN_LOOP * size : size) + grown + BASE_SIZE);
        return growth == 0 || (grown + growth <= MAX_GROWTH + size && runs(offer) * saving(offer) >= price * growth);
    }

    /**
     * How often a call runs, compared with others. Estimated frequencies spread far wider than real ones. Each of these
     * about halves the runs: no result, a constructor around the call, an inlined call around it, a loop in the body.
     */
    private static double runs(Offer offer) {
        Instruction call = offer.call();
        double runs = StrictMath.cbrt(offer.frequency());
        runs /= call.hasResult() ? 1 : 2;
        runs /= call.block().function().method().isConstructor() ? 2 : 1;
        runs /= call.origin().depth() > 0 ? 2 : 1;
        return offer.body().hasLoop() ? runs / 2 : runs;
    }

    /** The instructions that one run saves, with those that later passes can then remove. */
    private static double saving(Offer offer) {
        InlineBodies.Body body = offer.body();
        double saving = offer.target().isCertain() ? CALL_COST : CALL_COST - GUARD_COST;
        saving += body.calls().isEmpty() ? LOADS_SAVED : 0;
        return saving
                + (isTestedAtOnce(offer.call()) && body.function().blocks().size() > 1 ? 1 : 0);
    }

    /** Threading can then lead each return straight to the outcome of the test. */
    private static boolean isTestedAtOnce(Instruction call) {
        Instruction next = call.next();
        return next != null && next.opcode().isConditional() && next.operand(0) == call;
    }
}
