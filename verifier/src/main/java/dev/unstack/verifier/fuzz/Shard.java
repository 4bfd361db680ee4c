package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.BadInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Every {@code total}-th program of a campaign. Some schedulers count jobs from 0 and others from 1, so shard N of N is
 * shard 0 of N, and either range covers the campaign once.
 */
public record Shard(int index, int total) {
    /** The campaign as a whole. */
    public static final Shard ALL = new Shard(0, 1);

    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

    /**
     * Reads {@code I/N}.
     *
     * @throws BadInputException if it is malformed or out of range
     */
    public static Shard parse(String text) {
        Matcher parts = SYNTAX.matcher(text.strip());
        if (parts.matches()) {
            Shard shard = new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
            if (shard.total > 0 && shard.index <= shard.total) {
                return shard;
            }
        }
        throw new BadInputException("--shard " + text + ": expected I/N, with I from 1 to N or from 0 to N-1");
    }

    /** The place in the whole campaign of this shard's n-th program. */
    public long program(long n) {
        return n * total + index % total;
    }

    /** How many of a campaign's first programs fall to this shard. */
    public long share(long count) {
        return count / total + (index % total < count % total ? 1 : 0);
    }

    @Override
    public String toString() {
        return index + "/" + total;
    }
}
