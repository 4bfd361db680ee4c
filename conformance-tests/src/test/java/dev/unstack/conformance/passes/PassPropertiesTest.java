package dev.unstack.conformance.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassCatalog;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.generate.GeneratedProgram;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** No pass changes what a generated program gives on the reference interpreter. */
@PropertyDefaults(tries = 4, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class PassPropertiesTest {
    @Property(seed = "1")
    void inlining(@ForAll long seed) {
        keepsTheResult(seed, "inline");
    }

    @Property(seed = "2")
    void constantPropagation(@ForAll long seed) {
        keepsTheResult(seed, "sccp");
    }

    @Property(seed = "3")
    void simplification(@ForAll long seed) {
        keepsTheResult(seed, "simplify");
    }

    @Property(seed = "4")
    void checkElimination(@ForAll long seed) {
        keepsTheResult(seed, "inline", "checks");
    }

    @Property(seed = "5")
    void scalarReplacement(@ForAll long seed) {
        keepsTheResult(seed, "inline", "checks", "escape");
    }

    @Property(seed = "6")
    void branchCleanup(@ForAll long seed) {
        keepsTheResult(seed, "branches");
    }

    @Property(seed = "7", tries = 24)
    void jumpThreading(@ForAll long seed) {
        keepsTheResult(seed, "inline", "branches", "thread");
    }

    @Property(seed = "8")
    void loopInversion(@ForAll long seed) {
        keepsTheResult(seed, "invert");
    }

    @Property(seed = "9")
    void valueNumbering(@ForAll long seed) {
        keepsTheResult(seed, "gvn");
    }

    @Property(seed = "10")
    void loadElimination(@ForAll long seed) {
        keepsTheResult(seed, "inline", "loads");
    }

    @Property(seed = "11")
    void loopInvariantMotion(@ForAll long seed) {
        keepsTheResult(seed, "invert", "licm");
    }

    @Property(seed = "12")
    void deadCodeElimination(@ForAll long seed) {
        keepsTheResult(seed, "dce");
    }

    @Property(seed = "13")
    void blockLayout(@ForAll long seed) {
        keepsTheResult(seed, "layout");
    }

    @Property(seed = "14", tries = 12)
    void passesInAnyOrder(@ForAll long seed, @ForAll("pipelines") List<String> names) {
        compare(seed, PassCatalog.standard().select(names));
    }

    @Provide
    Arbitrary<List<String>> pipelines() {
        return Arbitraries.of(PassCatalog.standard().names()).list().ofSize(20);
    }

    /** The last pass is the one under test, and the others give it work. It must change some of the programs. */
    private static void keepsTheResult(long seed, String... names) {
        Set<String> active = compare(seed, PassCatalog.standard().select(List.of(names)));
        Statistics.label("changed")
                .collect(active.contains(names[names.length - 1]))
                .coverage(coverage -> coverage.check(true).count(count -> count > 0));
    }

    /** Returns the names of the passes that changed something. */
    private static Set<String> compare(long seed, List<Pass> passes) {
        Set<String> active = ConcurrentHashMap.newKeySet();
        PassListener listener = new PassListener() {
            @Override
            public void after(Function function, Pass pass, int index, boolean changed) {
                if (changed) {
                    active.add(pass.name());
                }
            }
        };
        TranslationOptions options =
                TranslationOptions.at(Level.O2).withPasses(passes).withChecks(true);
        var outcomes = new Outcomes(
                GeneratedProgram.of(seed).classes()::get,
                GeneratedProgram.MAIN_CLASS,
                GeneratedProgram.ENTRY_METHOD,
                List.of());
        assertThat(outcomes.onRegisterMachine(options.withListener(listener)))
                .startsWith("= ")
                .isEqualTo(outcomes.onStackMachine());
        return active;
    }
}
