package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.faulty.FaultyPass;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.TranslationSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampaignTest {
    @Test
    void anInterruptedCampaignSavesTheFindingInHandWhole(@TempDir Path folder) throws Exception {
        AtomicReference<Scoreboard> board = new AtomicReference<>();
        Pass interrupting = new FaultyPass("interrupting", (function, context) -> {
            board.get().stop("it was interrupted");
            throw new IllegalStateException("always wrong");
        });
        Lineup lineup = Lineup.upTo(TranslationOptions.at(Level.O1).withPasses(List.of(interrupting)));
        var options = ComparisonOptions.of(TranslationSettings.at(Level.O1));
        Replay replay =
                new Replay(options, List.of(), new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()), List.of(), null);
        Plan endless = new Plan(1, Long.MAX_VALUE, Duration.ofDays(1), Shard.ALL);
        board.set(new Scoreboard(endless, new FindingFolder(folder, replay), false));
        Triage triage = new Triage(board.get(), lineup, Campaign.DEFAULT_LIMITS, GeneratorOptions.DEFAULT, null);

        Summary summary = new Campaign(board.get(), triage).run(1, soFar -> {});

        assertThat(summary.programs()).isOne();
        assertThat(summary.stopReason()).isEqualTo("it was interrupted");
        assertThat(folder.toFile().list()).containsExactly("interrupting-1");
        assertThat(folder.resolve("interrupting-1").toFile().list())
                .containsExactlyInAnyOrder(
                        "README.txt", "classes", "listing.txt", "replay.sh", "FindingTest.java", "finding.json");
    }

    @Test
    void failingFastOnInvalidIrEndsWithTheCheckersMessageAndTheIr(@TempDir Path folder) throws Exception {
        Pass orphaning = new Pass() {
            @Override
            public String name() {
                return "orphaning";
            }

            @Override
            public boolean run(Function function, PassContext context) {
                function.newBlock();
                return true;
            }
        };
        TranslationOptions pipeline =
                TranslationOptions.at(Level.O2).withPasses(List.of(orphaning)).withChecks(true);
        var options = ComparisonOptions.of(TranslationSettings.at(Level.O2));
        Replay replay =
                new Replay(options, List.of(), new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()), List.of(), null);
        Plan plan = new Plan(1, 3, Duration.ofDays(1), Shard.ALL);
        Scoreboard board = new Scoreboard(plan, new FindingFolder(folder, replay), true);
        Triage triage =
                new Triage(board, Lineup.upTo(pipeline), Campaign.DEFAULT_LIMITS, GeneratorOptions.DEFAULT, null);

        Summary summary = new Campaign(board, triage).run(1, soFar -> {});

        assertThat(summary.programs()).isOne();
        assertThat(summary.firstToDiffer()).isEqualTo(new Ticket(1, 1));
        Reproducer reproducer = summary.findings().get(0).reproducer();
        assertThat(reproducer.symptom().kind()).isEqualTo(Symptom.Kind.INVALID);
        assertThat(String.join("\n", reproducer.lines()))
                .contains(
                        "register -O1+passes fails with invalid IR after orphaning",
                        "expected the block to end in a jump")
                .containsPattern("IR after orphaning\\s+method ")
                .doesNotContain("at dev.unstack");
    }
}
