package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.faulty.FaultyPass;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.OwnEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each faulty pass runs after those of -O2, as a plug-in would, and has to be caught, named and shrunk. */
class FaultyPassesTest {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    /** What a campaign gets through in a minute, at 100 programs a second. */
    private static final int MOST_PROGRAMS = 6000;

    private static final int LARGEST_MEDIAN = 15;

    private record Catch(String pass, long programs, Reproducer reproducer) {
        String named() {
            Culprit culprit = reproducer.diagnosis().culprit();
            return culprit == null ? "nothing" : culprit.pass();
        }

        int size() {
            return reproducer.sizeOfMethodAtFault().orElseThrow();
        }

        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "| `%s` | %,d | %s | %d | %d | %d |",
                    pass,
                    programs,
                    named().equals(pass) ? "yes" : named(),
                    reproducer.originalSize(),
                    reproducer.classes().instructionCount(),
                    size());
        }
    }

    private static Catch hunt(FaultyPass faulty) {
        List<Pass> passes = new ArrayList<>(TranslationOptions.at(Level.O2).passes());
        passes.add(faulty);
        TranslationOptions pipeline =
                TranslationOptions.at(Level.O2).withPasses(passes).withChecks(true);
        List<Contender> contenders = List.of(OwnEngine.STACK, OwnEngine.register(pipeline));
        Plan plan = new Plan(SEED, MOST_PROGRAMS, Duration.ZERO, Shard.ALL);

        for (long n = 0; n < plan.size(); n++) {
            Specimen specimen = Specimen.of(GeneratedProgram.of(plan.seedOf(n)));
            Judgement judgement = Judge.judge(specimen.runner(), contenders, Campaign.DEFAULT_LIMITS);
            if (judgement.verdict() == Verdict.DIFFER) {
                Shrinker shrinker =
                        new Shrinker(Lineup.upTo(pipeline), Campaign.DEFAULT_LIMITS, () -> false, smaller -> {});
                return new Catch(faulty.name(), n + 1, shrinker.shrink(specimen, judgement));
            }
        }
        throw new AssertionError(faulty + " survives " + MOST_PROGRAMS + " programs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"division-hoisted", "sequential-phi-copies", "stale-local-in-handler"})
    void isCaughtNamedAndShrunk(String name) {
        Catch caught = hunt(FaultyPass.named(name));

        assertThat(caught.named()).isEqualTo(name);
        assertThat(caught.reproducer().diagnosis().divergence()).isNotNull();
        assertThat(caught.size()).isLessThan(40);
    }

    /** Prints the table in docs/generator.md. */
    @Test
    @Tag("slow")
    void allAreCaughtNamedAndShrunk() {
        List<Catch> catches = new ArrayList<>();
        for (FaultyPass faulty : FaultyPass.all()) {
            catches.add(hunt(faulty));
            System.out.println(catches.get(catches.size() - 1));
        }

        assertThat(catches)
                .hasSizeGreaterThanOrEqualTo(20)
                .allSatisfy(each -> assertThat(each.named()).isEqualTo(each.pass()));
        List<Integer> sizes = catches.stream().map(Catch::size).sorted().toList();
        assertThat(sizes.get(sizes.size() / 2)).as("median of %s", sizes).isLessThanOrEqualTo(LARGEST_MEDIAN);
    }
}
