package dev.unstack.verifier.fuzz;

import java.time.Duration;

/**
 * Which programs a campaign tries. It ends at whichever limit comes first.
 *
 * @param count the programs of the whole campaign, which its shards share
 * @param time when to start no more programs
 */
public record Plan(long seed, long count, Duration time, Shard shard) {
    /** Odd, so that no program comes twice, and large, so that campaigns of nearby seeds share none. */
    private static final long STRIDE = 0xD134_2543_DE82_EF95L;

    public long size() {
        return shard.share(count);
    }

    Ticket ticketOf(long n) {
        return new Ticket(shard.program(n) + 1, seedOf(n));
    }

    /** The seed of this shard's n-th program. A campaign's first program has the campaign's own seed. */
    public long seedOf(long n) {
        return seed + shard.program(n) * STRIDE;
    }
}
