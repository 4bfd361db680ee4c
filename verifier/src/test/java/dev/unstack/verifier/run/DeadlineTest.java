package dev.unstack.verifier.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    @Test
    void workThatNeverEndsIsLeftBehind() {
        CompletableFuture<String> never = new CompletableFuture<>();

        assertThat(Deadline.within(Duration.ofMillis(20), never::join)).isEmpty();
        never.complete("done");
    }
}
