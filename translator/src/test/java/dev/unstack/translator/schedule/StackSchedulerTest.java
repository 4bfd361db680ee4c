package dev.unstack.translator.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.StackText;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.Samples;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each technique on its smallest case. That the code keeps its meaning is tested where it can run. */
class StackSchedulerTest {
    private static String scheduled(Level level, String descriptor, String source) {
        ScheduledCode code =
                StackScheduler.schedule(Samples.translator(level).translate(BytecodeSource.method(descriptor, source)));
        return IntStream.range(0, code.size())
                .mapToObj(index -> StackText.of(code.instruction(index)))
                .collect(Collectors.joining("; "));
    }

    private static String scheduled(String descriptor, String source) {
        return scheduled(Level.O1, descriptor, source);
    }

    @Test
    void aValueThatIsUsedOnceNeedsNoLocal() {
        assertThat(scheduled("(II)I", "iload 0; ineg; istore 2; iload 1; iload 2; isub; ireturn"))
                .isEqualTo("iload_1; iload_0; ineg; isub; ireturn");
    }

    @Test
    void aValueThatIsUsedTwiceIsDuplicated() {
        assertThat(scheduled("(J)J", "lload 0; lneg; lstore 2; lload 2; lload 2; lmul; lreturn"))
                .isEqualTo("lload_0; lneg; dup2; lmul; lreturn");
    }

    @Test
    void operandsInTheWrongOrderAreSwappedUnlessTheyCommute() {
        String both = "iload 0; ineg; istore 2; iload 1; i2b; iload 2;";

        assertThat(scheduled("(II)I", both + "isub; ireturn")).endsWith("i2b; swap; isub; ireturn");
        assertThat(scheduled("(II)I", both + "iadd; ireturn")).endsWith("i2b; iadd; ireturn");
    }

    @Test
    void anElementIsUpdatedThroughDup2() {
        String source = "aload 0; iload 1; aload 0; iload 1; iaload; iconst_5; imul; iastore; return";

        assertThat(scheduled("([II)V", source))
                .isEqualTo("aload_0; iload_1; dup2; iaload; iconst_5; imul; iastore; return");
    }

    @Test
    void aChoiceStaysOnTheStackAboveWhatWasPushedBeforeIt() {
        String source = """
                iload 0; ifeq no; iconst_1; istore 2; goto end
                no: iconst_2; istore 2
                end: iload 1; iload 2; isub; ireturn""";

        assertThat(scheduled("(II)I", source))
                .isEqualTo("iload_1; iload_0; ifeq 5; iconst_1; goto 6; iconst_2; isub; ireturn");
    }

    @Test
    void aSumGoesRoundItsLoopOnTheStackAndTheCounterIsIncremented() {
        String source = """
                iconst_0; istore 1
                top: iload 0; ifle end; iload 1; iload 0; iadd; istore 1; iload 0; iconst_1; isub; istore 0; goto top
                end: iload 1; ireturn""";

        assertThat(scheduled("(I)I", source))
                .isEqualTo("iconst_0; iload_0; ifle 7; iload_0; iadd; iinc 0, -1; goto 1; ireturn");
    }

    @Test
    void aCounterThatIsTestedAfterItsDecrementKeepsItsOldValueOnTheStack() {
        assertThat(scheduled("(I)I", "top: iload 0; iinc 0 -1; ifgt top; iload 0; ireturn"))
                .isEqualTo("iload_0; iinc 0, -1; ifgt 0; iload_0; ireturn");
    }

    @Test
    void whatAHandlerNeedsStaysInALocal() {
        String source = """
                try from to handler
                iload 0; ineg; istore 2; from: iload 2; iload 1; idiv; to: ireturn
                handler: pop; iload 2; ireturn""";

        assertThat(scheduled("(II)I", source))
                .isEqualTo("iload_0; ineg; istore_0; iload_0; iload_1; idiv; ireturn; iload_0; ireturn");
    }

    @Test
    void theBusiestLocalGetsAShortForm() {
        String source = """
                iload 0; ineg; istore 3; iload 0; i2b; istore 4
                top: iinc 4 -1; iload 4; iload 4; imul; iload 0; if_icmpgt top
                iinc 3 1; iload 3; iload 3; iload 1; iload 2; iadd; iadd; iadd; ireturn""";

        assertThat(scheduled("(III)I", source)).contains("iinc 3, -1; iload_3");
    }

    @Test
    void comparisonsAreFusedOnlyAtO2() {
        String source = "lload 0; lload 2; lcmp; ifge no; iconst_3; ireturn; no: iconst_5; ireturn";

        assertThat(scheduled("(JJ)I", source)).contains("lcmp; ifge");
        assertThat(scheduled(Level.O2, "(JJ)I", source)).containsPattern("^lload_0; lload_2; if_lcmp(ge|lt) ");
    }
}
