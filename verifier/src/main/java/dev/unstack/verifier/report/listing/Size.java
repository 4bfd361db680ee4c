package dev.unstack.verifier.report.listing;

/** How much code there is, constant and exception tables aside. */
public record Size(long instructions, long bytes) {
    static final Size ZERO = new Size(0, 0);

    Size plus(Size other) {
        return new Size(instructions + other.instructions, bytes + other.bytes);
    }

    @Override
    public String toString() {
        return counted(instructions, "instruction") + ", " + counted(bytes, "byte");
    }

    static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
