package dev.unstack.verifier.measure;

import dev.unstack.translator.encode.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * How a run is counted.
 *
 * @param encoding what code is measured in
 * @param within only what runs while such a method is on its thread's stack counts; or null for all
 * @param byOpcode whether each mnemonic is counted
 * @param sequenceLength the length of the sequences of mnemonics that are counted, or 0 for none
 */
public record Counting(Encoding encoding, @Nullable MethodSelector within, boolean byOpcode, int sequenceLength) {
    /** The usual figures of a whole run. */
    public static Counting in(Encoding encoding) {
        return new Counting(encoding, null, false, 0);
    }

    public Counting withEncoding(Encoding other) {
        return new Counting(other, within, byOpcode, sequenceLength);
    }

    public Counting withRegion(MethodSelector method) {
        return new Counting(encoding, method, byOpcode, sequenceLength);
    }
}
