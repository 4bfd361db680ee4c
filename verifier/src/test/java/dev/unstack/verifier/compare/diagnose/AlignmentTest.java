package dev.unstack.verifier.compare.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.compare.diagnose.Alignment.Mismatch;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    /** Each word is an action and a digit for its values. An action in lower case is removable. */
    private static EventLog trace(String words) {
        EventLog trace = new EventLog();
        for (String word : words.split(" ", -1)) {
            trace.add(word.charAt(0), word.charAt(1), Character.isLowerCase(word.charAt(0)));
        }
        return trace;
    }

    private static Mismatch optimised(String stack, String register) {
        return Alignment.firstMismatch(trace(stack), trace(register), true);
    }

    @Test
    void passesMayDropRemovableEvents() {
        assertThat(optimised("w1 w2 c1 P1 r1", "w2 P1")).isNull();
    }

    @Test
    void withoutPassesNothingMayBeDropped() {
        assertThat(Alignment.firstMismatch(trace("w1 w2 P1"), trace("w2 P1"), false))
                .isEqualTo(new Mismatch(0, 0));
    }

    @Test
    void aWrongValueIsSetBesideTheSameAction() {
        assertThat(optimised("P1 c1 w2 r1 P2", "P1 w3 P2")).isEqualTo(new Mismatch(2, 1));
    }

    @Test
    void aDroppedCallIntoTheJdkIsADivergence() {
        assertThat(optimised("c1 P1 w2", "w2")).isEqualTo(new Mismatch(1, 0));
    }

    @Test
    void eitherRunMayEndTooSoon() {
        assertThat(optimised("P1 w1 P2", "P1")).isEqualTo(new Mismatch(2, 1));
        assertThat(optimised("P1", "P1 P2")).isEqualTo(new Mismatch(1, 1));
    }

    @Test
    void whatDiffersBetweenTwoRunsOfTheReferenceIsNoDivergence() {
        EventLog stack = trace("W1 W2 P1 P2");

        assertThat(stack.reconcileWith(trace("W7 W2 Q1"))).isFalse();

        assertThat(Alignment.firstMismatch(stack, trace("W8 W2 R5"), false)).isNull();
        assertThat(Alignment.firstMismatch(stack, trace("W8 W3"), false)).isEqualTo(new Mismatch(1, 1));
    }

    @Test
    void theEndOfACutTraceIsNoDivergence() {
        EventLog cut = trace("P1");
        cut.cut();

        assertThat(Alignment.firstMismatch(cut, trace("P1 P2"), true)).isNull();
        assertThat(Alignment.firstMismatch(trace("P1 P2"), cut, true)).isNull();
    }
}
