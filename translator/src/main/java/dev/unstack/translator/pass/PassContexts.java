package dev.unstack.translator.pass;

import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.inline.InlineBodies;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.known.Linkage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the contexts for the functions of one program. What the passes learn of its classes in one function then serves
 * all the others. Threads may share it.
 */
public final class PassContexts {
    private final Linkage linkage;
    private final InlineBodies bodies;

    /** Starts with nothing learnt of the classes of a hierarchy. */
    public PassContexts(ClassHierarchy hierarchy) {
        linkage = new Linkage(hierarchy);
        bodies = new InlineBodies(hierarchy);
    }

    /**
     * {@return the context for passes over one function}
     *
     * @param neverInlined the methods that must stay calls, or null if there are none
     */
    public PassContext of(Function function, Profile profile, @Nullable Predicate<MethodInfo> neverInlined) {
        return new PassContext(function, linkage, bodies, profile, neverInlined);
    }
}
