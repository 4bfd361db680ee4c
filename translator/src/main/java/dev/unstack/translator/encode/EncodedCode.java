package dev.unstack.translator.encode;

/** The bytes of one method's instructions. Constant tables and exception tables are no part of them. */
public final class EncodedCode {
    private final byte[] bytes;
    // By instruction. The offsets have one more entry, for the end.
    private final int[] offsets;
    private final int[] fetched;

    EncodedCode(byte[] bytes, int[] offsets, int[] fetched) {
        this.bytes = bytes;
        this.offsets = offsets;
        this.fetched = fetched;
    }

    /** {@return the size in bytes} */
    public int size() {
        return bytes.length;
    }

    /** {@return the size in bytes of one instruction} */
    public int sizeOf(int index) {
        return offsets[index + 1] - offsets[index];
    }

    /**
     * {@return the bytes that one execution of an instruction reads} That is all of it, except for a switch, which
     * reads its header and then one entry of a table, or an entry for each step of a binary search.
     */
    public int fetchedBy(int index) {
        return fetched[index];
    }

    /** {@return a copy of the bytes} */
    public byte[] toBytes() {
        return bytes.clone();
    }

    /** The steps in which a binary search halves so many entries down to none. */
    static int searchSteps(int entries) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(entries);
    }
}
