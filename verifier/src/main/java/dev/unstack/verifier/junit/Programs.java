package dev.unstack.verifier.junit;

import dev.unstack.verifier.generate.GeneratedProgram;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ArbitrarySupplier;

/** Generated programs for a jqwik property, as in {@code @ForAll(supplier = Programs.class)}. */
public final class Programs implements ArbitrarySupplier<GeneratedProgram> {
    /** Makes the supplier, as jqwik does. */
    public Programs() {}

    /**
     * {@return programs from seeds that jqwik draws} They do not shrink, as a smaller seed makes no smaller program;
     * {@link Engines#assertAgreeOn} shrinks the bytecode instead.
     */
    public static Arbitrary<GeneratedProgram> generated() {
        return Arbitraries.randomValue(Random::nextLong).map(GeneratedProgram::of);
    }

    @Override
    public Arbitrary<GeneratedProgram> get() {
        return generated();
    }
}
