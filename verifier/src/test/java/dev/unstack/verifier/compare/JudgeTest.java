package dev.unstack.verifier.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import dev.unstack.verifier.run.OwnEngine;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgeTest {
    private static final Outcome RIGHT = Outcome.returned("1\n2\n");
    private static final Outcome WRONG = Outcome.returned("1\n3\n");
    private static final Outcome ENDLESS = Outcome.of(Ending.OUT_OF_STEPS, "5");
    private static final List<Contender> CONTENDERS =
            List.of(OwnEngine.STACK, OwnEngine.register(TranslationOptions.at(Level.O1)), HostJvm.current());

    private static Judgement judge(Outcome... outcomes) {
        return Judge.judge((contender, limits) -> outcomes[CONTENDERS.indexOf(contender)], CONTENDERS, Limits.NONE);
    }

    private static Outcome exit(int status, String errors) {
        return Outcome.of(Ending.EXITED, String.valueOf(status)).printing(Output.NONE, Output.of(errors));
    }

    @Test
    void equalOutcomesAgree() {
        assertThat(judge(RIGHT, RIGHT, RIGHT).verdict()).isEqualTo(Verdict.AGREE);
    }

    @Test
    void theContenderThatStandsAloneIsTheSuspect() {
        assertThat(judge(WRONG, RIGHT, RIGHT).differingPair().suspect().key()).isEqualTo("stack");
        assertThat(judge(RIGHT, WRONG, RIGHT).differingPair().suspect().key()).isEqualTo("register");
        assertThat(judge(RIGHT, RIGHT, WRONG).differingPair().suspect().key()).isEqualTo("host");
        assertThat(judge(RIGHT, WRONG, RIGHT).groups()).isEqualTo("register -O1 stands alone against stack, java");
    }

    @Test
    void aDifferingPairQuotesTheFirstLineThatDiffers() {
        assertThat(judge(RIGHT, WRONG, RIGHT).differingPair().lines())
                .containsExactly(
                        "stack has \"2\" in line 2 of its result", "register -O1 has \"3\" in line 2 of its result");
    }

    @Test
    void aLimitIsAFaultOnlyIfTheReferenceNeededFarLess() {
        assertThat(judge(ENDLESS, RIGHT, RIGHT).reason()).contains("the stack interpreter runs out of steps");
        assertThat(judge(RIGHT, ENDLESS, RIGHT).differingPair().actual()).isEqualTo(ENDLESS);

        Outcome reference = RIGHT.taking(Duration.ofSeconds(1));
        Outcome late = Outcome.of(Ending.OUT_OF_TIME, "a while");
        assertThat(judge(reference, late.taking(Duration.ofSeconds(2)), RIGHT).verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judge(reference, late.taking(Duration.ofMinutes(2)), RIGHT).verdict())
                .isEqualTo(Verdict.DIFFER);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 'Exception in thread \"main\" java.lang.NoClassDefFoundError: org/lib/Helper\n\tat A.main(A.java:1)\n'",
        "3, 'java.lang.Error\n\tat A.b()\nCaused by: java.lang.ClassNotFoundException: org.lib.Helper\n'",
        "0, 'Exception in thread \"worker\" java.lang.NoClassDefFoundError: org/lib/Helper\n\tat A.run(A.java:1)\n'"
    })
    void aProgramThatEndsForWantOfAClassHasNotRun(int status, String errors) {
        Judgement judgement = judge(exit(status, errors), exit(status, errors), exit(status, errors));

        assertThat(judgement.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(judgement.reason()).contains("org.lib.Helper");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 'java.lang.ClassNotFoundException: org.lib.Optional\n\tat A.main(A.java:1)\n'",
        "1, 'java.lang.ClassNotFoundException: org.lib.Optional\n\tat A.main(A.java:1)\nusage: A FILE\n'",
        "1, 'Exception in thread \"main\" java.lang.NoClassDefFoundError: Could not initialize class A\n'"
    })
    void aProgramThatDoesWithoutAClassHasRun(int status, String errors) {
        assertThat(judge(exit(status, errors), exit(status, errors), exit(status, errors))
                        .verdict())
                .isEqualTo(Verdict.AGREE);
    }

    @Test
    void aProgramThatStartsOnlyOnJavaIsAFaultOfOurs() {
        Outcome refused = Outcome.of(Ending.NOT_STARTED, "cannot link class A");

        assertThat(judge(refused, refused, exit(0, "")).verdict()).isEqualTo(Verdict.DIFFER);
        assertThatThrownBy(() -> judge(refused, refused, exit(1, "Error: Unable to initialize main class A")))
                .isInstanceOf(BadInputException.class);
    }
}
