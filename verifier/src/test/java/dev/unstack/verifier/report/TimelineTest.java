package dev.unstack.verifier.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.report.Timeline.Moment;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TimelineTest {
    /** Steps that stem from the bytecodes at these offsets. */
    private static List<Step> steps(Integer... offsets) {
        return Stream.of(offsets)
                .map(offset -> List.of(new Step.Call("A.m()V", offset, null, false)))
                .map(calls -> new Step("main", 1, 1, calls, "A.m()V", 0, "", null, null, null, null, null))
                .toList();
    }

    private static String text(List<Moment> moments) {
        return moments.stream()
                .map(moment -> moment.stack() + ":" + moment.register())
                .collect(Collectors.joining(" "));
    }

    @Test
    void registersWaitWhileTheStackMachineLoads() {
        assertThat(text(Timeline.forwards(steps(0, 1, 2, 3), steps(2, 3), true)))
                .isEqualTo("1:0 2:0 3:1 4:2");
    }

    @Test
    void aHoistedInstructionDoesNotPullTheStackMachineAhead() {
        // Offset 9 first runs in the second round of the loop, but on registers before the first.
        assertThat(text(Timeline.forwards(steps(1, 2, 1, 9, 2), steps(9, 1, 2, 1, 2), true)))
                .isEqualTo("0:1 1:2 2:3 3:4 4:4 5:5");
    }

    @Test
    void cutTracesEndAtTheirLastCommonStep() {
        assertThat(text(Timeline.forwards(steps(0, 1, 2, 0), steps(1, 2, 1, 2), false)))
                .isEqualTo("1:0 2:1 3:2");
    }

    @Test
    void tracesThatStartApartArePairedFromTheirEnd() {
        assertThat(text(Timeline.backwards(steps(0, 1, 2, 7), steps(1, 2, 1, 2, 7))))
                .isEqualTo("1:2 2:3 3:4 4:5");
    }

    @Property(seed = "7", tries = 200)
    void everyStepIsPlayedOnceAndInOrder(
            @ForAll List<@IntRange(max = 5) Integer> stack, @ForAll List<@IntRange(max = 5) Integer> register) {
        Moment now = new Moment(0, 0);
        for (Moment next : Timeline.forwards(
                steps(stack.toArray(Integer[]::new)), steps(register.toArray(Integer[]::new)), true)) {
            assertThat(next)
                    .isIn(
                            new Moment(now.stack() + 1, now.register()),
                            new Moment(now.stack(), now.register() + 1),
                            new Moment(now.stack() + 1, now.register() + 1));
            now = next;
        }
        assertThat(now).isEqualTo(new Moment(stack.size(), register.size()));
    }
}
