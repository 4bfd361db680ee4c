package dev.unstack.verifier.measure.trace;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.measure.MethodSelector;
import org.jspecify.annotations.Nullable;

/**
 * Which steps of a run are traced.
 *
 * @param method {@code Class.name}, or null for all. The class needs no package, and a descriptor may follow
 * @param thread the number of the one thread to trace, in the order in which they first run guest code; or null
 * @param skip how many steps to pass over first
 * @param limit how many to trace; the program is stopped at the next
 */
public record Selection(@Nullable String method, @Nullable Integer thread, long skip, long limit) {
    /** Whether this is a method that is asked for. */
    public boolean includes(MethodInfo candidate) {
        return method == null || new MethodSelector(method).test(candidate);
    }
}
