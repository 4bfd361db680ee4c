package dev.unstack.verifier.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.trial.Result.Ending;
import dev.unstack.verifier.trial.Trial.Vote;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class TrialTest {
    private static final Result RIGHT = Result.returned("1\n2\n");
    private static final Result WRONG = Result.returned("1\n3\n");
    private static final Result ENDLESS = Result.of(Ending.OUT_OF_STEPS, "");

    private record Named(String name) implements Machine {
        @Override
        public Result run(Subject subject, Budget budget) {
            throw new UnsupportedOperationException();
        }
    }

    private static Trial trial(Result stack, Result register, Result java) {
        return new Trial(List.of(
                new Vote(new Named("stack"), stack),
                new Vote(new Named("register"), register),
                new Vote(new Named("java"), java)));
    }

    @Test
    void equalResultsLeaveNoDispute() {
        assertThat(trial(RIGHT, RIGHT, RIGHT).dispute()).isNull();
    }

    @Test
    void theEngineThatStandsAloneIsTheSuspect() {
        assertThat(trial(WRONG, RIGHT, RIGHT).dispute().suspect().name()).isEqualTo("stack");
        assertThat(trial(RIGHT, WRONG, RIGHT).dispute().suspect().name()).isEqualTo("register");
        assertThat(trial(RIGHT, RIGHT, WRONG).dispute().suspect().name()).isEqualTo("java");
        assertThat(trial(RIGHT, WRONG, RIGHT).camps()).isEqualTo("register stands alone against stack, java");
    }

    @Test
    void aDisputeQuotesTheFirstLineThatDiffers() {
        assertThat(trial(RIGHT, WRONG, RIGHT).dispute().lines())
                .containsExactly(
                        "stack has \"2\" in line 2 of its result", "register has \"3\" in line 2 of its result");
    }

    @Test
    void aLimitIsADoubtOnlyOnTheStackInterpreter() {
        assertThat(trial(ENDLESS, RIGHT, RIGHT).doubt()).isEqualTo("stack runs out of steps");
        assertThat(trial(ENDLESS, RIGHT, RIGHT).dispute()).isNull();
        assertThat(trial(RIGHT, ENDLESS, RIGHT).dispute().actual()).isEqualTo(ENDLESS);
    }

    @Test
    void aRunThatNeverEndsIsLeftBehind() {
        Result result = Deadline.within(Duration.ofMillis(20), () -> {
            new CountDownLatch(1).await();
            return RIGHT;
        });

        assertThat(result.ending()).isEqualTo(Ending.OUT_OF_TIME);
    }
}
