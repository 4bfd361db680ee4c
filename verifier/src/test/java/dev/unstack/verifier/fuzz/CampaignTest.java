package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Limits;
import dev.unstack.verifier.compare.TranslationSettings;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.trial.Budget;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.Jury;
import dev.unstack.verifier.trial.Machine;
import dev.unstack.verifier.trial.Result;
import dev.unstack.verifier.trial.Subject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampaignTest {
    /** A JVM that is always wrong, and interrupts the campaign as soon as it is asked. */
    private record Interrupting(AtomicReference<Campaign> campaign) implements Machine {
        @Override
        public String name() {
            return JAVA;
        }

        @Override
        public Result run(Subject subject, Budget budget) {
            campaign.get().stop("it was interrupted");
            return Result.of(Result.Ending.THREW, "java.lang.InternalError");
        }
    }

    @Test
    void anInterruptedCampaignSavesTheFindingInHandWhole(@TempDir Path folder) throws Exception {
        AtomicReference<Campaign> campaign = new AtomicReference<>();
        Jury jury = Jury.upTo(TranslationOptions.at(Level.O0)).withJava(new Interrupting(campaign));
        var options = new ComparisonOptions(
                TranslationSettings.at(Level.O0), null, null, new Limits(0, null), false, false, false);
        Replay replay = new Replay(options, List.of(), new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()));
        Plan endless = new Plan(1, Long.MAX_VALUE, Duration.ofDays(1), Shard.ALL);
        campaign.set(new Campaign(endless, jury, Campaign.DEFAULT_BUDGET, new FindingFolder(folder, replay)));

        Summary summary = campaign.get().run(1, soFar -> {});

        assertThat(summary.programs()).isOne();
        assertThat(summary.stopReason()).isEqualTo("it was interrupted");
        assertThat(folder.toFile().list()).containsExactly("java-1");
        assertThat(folder.resolve("java-1").toFile().list())
                .containsExactlyInAnyOrder(
                        "README.txt", "classes", "listing.txt", "replay.sh", "FindingTest.java", "finding.json");
    }
}
