package dev.unstack.translator.pass;

import dev.unstack.translator.analysis.Dominators;
import dev.unstack.translator.analysis.Frequencies;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.inline.InlineBodies;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.known.Effects;
import dev.unstack.translator.known.Linkage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the passes over one function may know of the world, and the analyses that they share. */
public final class PassContext {
    private final Function function;
    private final Linkage linkage;
    private final InlineBodies bodies;
    private final Effects effects;
    private final Profile profile;
    private final @Nullable Predicate<MethodInfo> neverInlined;
    private @Nullable Dominators dominators;
    private @Nullable Loops loops;
    private @Nullable Frequencies frequencies;
    private int analysedVersion;
    private @Nullable String skipReason;

    PassContext(
            Function function,
            Linkage linkage,
            InlineBodies bodies,
            Profile profile,
            @Nullable Predicate<MethodInfo> neverInlined) {
        this.function = function;
        this.linkage = linkage;
        this.bodies = bodies;
        this.effects = new Effects(function, linkage);
        this.profile = profile;
        this.neverInlined = neverInlined;
    }

    /** {@return the other classes of the program} Looking at one never loads or initialises it. */
    public ClassHierarchy hierarchy() {
        return linkage.hierarchy();
    }

    Linkage linkage() {
        return linkage;
    }

    InlineBodies bodies() {
        return bodies;
    }

    boolean mayInline(MethodInfo method) {
        return (neverInlined == null || !neverInlined.test(method))
                && hierarchy().mayInline(method);
    }

    Effects effects() {
        return effects;
    }

    /** {@return what the program has been seen to do} */
    public Profile profile() {
        return profile;
    }

    /** {@return the dominators of the function as it is now} They are computed again only after its graph changes. */
    public Dominators dominators() {
        if (dominators == null || analysedVersion != function.controlFlowVersion()) {
            dominators = Dominators.of(function);
            loops = null;
            frequencies = null;
            analysedVersion = function.controlFlowVersion();
        }
        return dominators;
    }

    /** {@return the loops of the function as it is now} They are computed again only after its graph changes. */
    public Loops loops() {
        Dominators current = dominators();
        if (loops == null) {
            loops = Loops.of(function, current);
        }
        return loops;
    }

    /** {@return how often each block of the function, as it is now, is likely to run} */
    public Frequencies frequencies() {
        Loops current = loops();
        if (frequencies == null) {
            frequencies = new Frequencies(function, current, profile);
        }
        return frequencies;
    }

    /** Reports that the running pass leaves this function alone because it would cost too much. */
    public void skip(String reason) {
        skipReason = reason;
    }

    /** {@return the reason last given to {@link #skip}, which is then forgotten, or null} */
    public @Nullable String takeSkipReason() {
        String reason = skipReason;
        skipReason = null;
        return reason;
    }
}
