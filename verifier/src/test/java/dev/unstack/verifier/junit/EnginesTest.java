package dev.unstack.verifier.junit;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.faulty.FaultyPass;
import dev.unstack.verifier.generate.GeneratedProgram;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

class EnginesTest {
    private static final Engines FAULTY = Engines.standard()
            .withPipeline(TranslationOptions.at(Level.O1))
            .withExtraPasses(FaultyPass.named("division-as-shift"));

    static final class Sample {
        private Sample() {}

        static int half(int value) {
            return value / 2;
        }

        static int[] bump(int[] values) {
            values[0]++;
            return values;
        }

        static long now() {
            return System.nanoTime();
        }

        public static void main(String[] arguments) {
            System.out.println(half(Integer.parseInt(arguments[0])));
            System.exit(7);
        }
    }

    @Property(tries = 25, seed = "3")
    void generatedProgramsAgree(@ForAll(supplier = Programs.class) GeneratedProgram program) {
        Engines.standard().assertAgreeOn(program);
    }

    @Test
    void aFaultThatAnArgumentDoesNotReachPasses() {
        assertThatCode(() -> FAULTY.assertAgreeOnMethod(Sample.class, "half", 3))
                .doesNotThrowAnyException();
        assertThatCode(() -> FAULTY.assertAgreeOnMain(Sample.class, "3")).doesNotThrowAnyException();
    }

    @Test
    void aFailureNamesTheOutlierTheDivergenceAndThePass() {
        assertThatThrownBy(() -> FAULTY.assertAgreeOnMethod(Sample.class, "half", -3))
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageContainingAll(
                        "register -O1+passes stands alone",
                        "stack     returns -1",
                        "register  returns -2",
                        "EnginesTest.java:",
                        "pass division-as-shift",
                        "idiv",
                        "ishr");
    }

    @Test
    void aMainMethodIsComparedByWhatItPrints() {
        assertThatThrownBy(() -> FAULTY.assertAgreeOnMain(Sample.class, "-3"))
                .hasMessageContainingAll("has \"-1\" in line 1 of standard output", "Sample.half(I)I");
    }

    @Test
    void eachEngineGetsItsOwnCopyOfAnArray() {
        assertThatCode(() -> Engines.standard().assertAgreeOnMethod(Sample.class, "bump", (Object) new int[] {1}))
                .doesNotThrowAnyException();
    }

    @Test
    void anExceptionIsAResult() {
        assertThatCode(() -> Engines.standard().assertAgreeOnMethod(Sample.class, "bump", (Object) new int[0]))
                .doesNotThrowAnyException();
    }

    @Test
    void aProgramThatDisagreesWithItselfAbortsTheTest() {
        assertThatThrownBy(() -> Engines.standard().assertAgreeOnMethod(Sample.class, "now"))
                .isInstanceOf(TestAbortedException.class);
    }

    @Test
    void argumentsThatFitNoMethodAreRefused() {
        assertThatThrownBy(() -> Engines.standard().assertAgreeOnMethod(Sample.class, "half", "three"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("0 static methods named half");
    }
}
