package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FaultTest {
    private static final Symptom WRONG = new Symptom(Symptom.Kind.CHANGED, "changes a result");

    private static Outcome printing(String output, String errors) {
        return Outcome.exited(errors.isEmpty() ? 0 : 1).printing(Output.of(output), Output.of(errors));
    }

    @Test
    void anExceptionIsOneSymptomWhetherItIsCaughtOrNot() {
        Outcome before = printing("1\n2\n", "");

        assertThat(Symptom.of(before, printing("1\nclass java.lang.ArithmeticException\n", "")))
                .isEqualTo(Symptom.of(
                        before, printing("1\n", "Exception in thread \"main\" java.lang.ArithmeticException\n")))
                .isEqualTo(new Symptom(Symptom.Kind.CHANGED, "brings in ArithmeticException"));
        assertThat(Symptom.of(before, printing("1\n3\n", ""))).isEqualTo(WRONG);
    }

    @Test
    void programsShowOneFaultIfTheToolChangesThemAlikeOrOneDoesAllThatTheOtherDoes() {
        Fault shift = new Fault(WRONG, Set.of("ishr"), Set.of("-ishr", "+iushr"));
        Symptom thrown = new Symptom(Symptom.Kind.CHANGED, "brings in NegativeArraySizeException");

        assertThat(new Fault(thrown, Set.of("ishr", "newarray"), shift.change()).isSameAs(shift))
                .isTrue();
        assertThat(new Fault(WRONG, Set.of("ishr", "if"), Set.of("-if")).isSameAs(shift))
                .isTrue();
        assertThat(new Fault(WRONG, Set.of("fmul"), Set.of("-fmul")).isSameAs(shift))
                .isFalse();
        assertThat(new Fault(thrown, Set.of("ishr"), Set.of("-ishr")).isSameAs(shift))
                .isFalse();
    }
}
