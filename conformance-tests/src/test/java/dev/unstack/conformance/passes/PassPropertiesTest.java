package dev.unstack.conformance.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassCatalog;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.StandardPasses;
import dev.unstack.verifier.generate.GeneratedProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** No pass changes what a generated program gives on the reference interpreter. */
@PropertyDefaults(tries = 3, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class PassPropertiesTest {
    private static final int MAX_PROGRAMS = 200;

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

    @Property(seed = "7")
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

    @Property(seed = "15", tries = 2)
    void partialLoadElimination(@ForAll long seed) throws IOException {
        keepsWhatFieldsHold(seed, "inline", "pre");
    }

    @Property(seed = "16", tries = 2)
    void implicitNullChecks(@ForAll long seed) throws IOException {
        keepsWhatFieldsHold(seed, "inline", "nulls");
    }

    @Property(seed = "17", tries = 2)
    void switchFormation(@ForAll long seed) throws IOException {
        keepsWhatFieldsHold(seed, "sccp", "switches");
    }

    @Property(seed = "18", tries = 2)
    void loopUnswitching(@ForAll long seed) throws IOException {
        keepsWhatFieldsHold(seed, "inline", "unswitch");
    }

    /** A copied tail once entered a block without a move that the block took for made. */
    @Example
    void copiedTails() throws IOException {
        keepsWhatFieldsHold(220, "layout");
    }

    @Property(seed = "14", tries = 12)
    void passesInAnyOrder(@ForAll long seed, @ForAll("pipelines") List<String> names) {
        compare(seed, PassCatalog.standard().select(names));
    }

    @Provide
    Arbitrary<List<String>> pipelines() {
        return Arbitraries.of(PassCatalog.standard().names()).list().ofSize(20);
    }

    /** The last pass is the one under test, and the others give it work. Programs are tried until it changes one. */
    private static void keepsTheResult(long seed, String... names) {
        List<Pass> passes = PassCatalog.standard().select(List.of(names));
        String tested = names[names.length - 1];
        assertThat(LongStream.range(0, MAX_PROGRAMS)
                        .anyMatch(i -> compare(seed + i, passes).contains(tested)))
                .as("%s changes some program", tested)
                .isTrue();
    }

    /** The same on a {@link FieldProgram}, which is then tried at {@code -O2} too. */
    private static void keepsWhatFieldsHold(long seed, String... names) throws IOException {
        Path folder = Files.createTempDirectory("fields");
        Path source = Files.writeString(folder.resolve("Test.java"), FieldProgram.source(seed));
        try (Classes classes = Classes.open(source)) {
            var outcomes = new Outcomes(classes, "Test", "f", List.of());
            assertThat(compare(outcomes, PassCatalog.standard().select(List.of(names))))
                    .contains(names[names.length - 1]);
            compare(outcomes, StandardPasses.optimising());
        } finally {
            Files.delete(source);
            Files.delete(folder);
        }
    }

    private static Set<String> compare(long seed, List<Pass> passes) {
        ClassSource classes = GeneratedProgram.of(seed).classes()::get;
        return compare(
                new Outcomes(classes, GeneratedProgram.MAIN_CLASS, GeneratedProgram.ENTRY_METHOD, List.of()), passes);
    }

    /** Returns the names of the passes that changed something. */
    private static Set<String> compare(Outcomes outcomes, List<Pass> passes) {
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
        assertThat(outcomes.onRegisterMachine(options.withListener(listener)))
                .startsWith("= ")
                .isEqualTo(outcomes.onStackMachine());
        return active;
    }
}
