package dev.unstack.verifier.measure.trace;

import dev.unstack.translator.classfile.MethodInfo;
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
        if (method == null) {
            return true;
        }
        String[] wanted = method.split("(?=\\()", 2);
        String name = dotted("." + candidate.owner().name() + "." + candidate.name());
        return name.endsWith(dotted("." + wanted[0]))
                && (wanted.length == 1 || candidate.descriptor().startsWith(wanted[1]));
    }

    private static String dotted(String name) {
        return name.replace('/', '.').replace('$', '.');
    }
}
