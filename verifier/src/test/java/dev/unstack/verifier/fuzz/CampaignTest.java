package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Panel;
import dev.unstack.verifier.faulty.FaultyPass;
import dev.unstack.verifier.generate.GeneratedProgram;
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
        AtomicReference<Campaign> campaign = new AtomicReference<>();
        Pass interrupting = new FaultyPass("interrupting", (function, context) -> {
            campaign.get().stop("it was interrupted");
            throw new IllegalStateException("always wrong");
        });
        Panel panel = Panel.upTo(TranslationOptions.at(Level.O1).withPasses(List.of(interrupting)));
        var options = ComparisonOptions.of(TranslationSettings.at(Level.O1));
        Replay replay = new Replay(options, List.of(), new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()));
        Plan endless = new Plan(1, Long.MAX_VALUE, Duration.ofDays(1), Shard.ALL);
        campaign.set(new Campaign(endless, panel, Campaign.DEFAULT_LIMITS, null, new FindingFolder(folder, replay)));

        Summary summary = campaign.get().run(1, soFar -> {});

        assertThat(summary.programs()).isOne();
        assertThat(summary.stopReason()).isEqualTo("it was interrupted");
        assertThat(folder.toFile().list()).containsExactly("interrupting-1");
        assertThat(folder.resolve("interrupting-1").toFile().list())
                .containsExactlyInAnyOrder(
                        "README.txt", "classes", "listing.txt", "replay.sh", "FindingTest.java", "finding.json");
    }
}
