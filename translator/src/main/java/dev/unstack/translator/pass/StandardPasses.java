package dev.unstack.translator.pass;

import dev.unstack.translator.inline.PayingPolicy;
import dev.unstack.translator.inline.SparingPolicy;
import java.util.LinkedHashSet;
import java.util.List;

/** The passes that come with the translator. */
public final class StandardPasses {
    private static final Pass INLINE = new Inlining(new PayingPolicy());
    private static final Pass INLINE_SPARINGLY = new Inlining(new SparingPolicy());
    private static final Pass SCCP = new ConstantPropagation();
    private static final Pass SIMPLIFY = new Simplification();
    private static final Pass CHECKS = new CheckElimination();
    private static final Pass ESCAPE = new ScalarReplacement();
    private static final Pass BRANCHES = new BranchCleanup();
    private static final Pass THREAD = new JumpThreading();
    private static final Pass INVERT = new LoopInversion();
    private static final Pass UNSWITCH = new LoopUnswitching();
    private static final Pass GVN = new ValueNumbering();
    private static final Pass LOADS = new LoadElimination();
    private static final Pass LICM = new LoopInvariantMotion();
    private static final Pass PRE = new PartialLoadElimination();
    private static final Pass NULLS = new ImplicitNullChecks();
    private static final Pass SWITCHES = new SwitchFormation();
    private static final Pass DCE = new DeadCodeElimination();
    private static final Pass LAYOUT = new BlockLayout();

    private StandardPasses() {}

    /** {@return every pass once} */
    public static List<Pass> all() {
        return List.copyOf(new LinkedHashSet<>(optimising()));
    }

    /**
     * {@return the passes for code that the host's compilers will optimise again} They inline by size, and shape loops
     * themselves, so these passes keep the code small.
     */
    public static List<Pass> compiling() {
        return List.of(INLINE_SPARINGLY, SCCP, CHECKS, ESCAPE, SIMPLIFY, DCE, BRANCHES, LAYOUT);
    }

    /** {@return the passes of {@code -O2}, in the order in which they run; a pass may run more than once} */
    public static List<Pass> optimising() {
        return List.of(
                INLINE, SCCP, CHECKS, ESCAPE, SIMPLIFY, BRANCHES, THREAD, INVERT, UNSWITCH, GVN, LOADS, LICM, PRE,
                SIMPLIFY, GVN, CHECKS, THREAD, DCE, BRANCHES, NULLS, SWITCHES, LAYOUT);
    }
}
