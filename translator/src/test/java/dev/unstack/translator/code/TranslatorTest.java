package dev.unstack.translator.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class TranslatorTest {
    private static final MethodInfo METHOD =
            BytecodeSource.method("(I)I", "iload 0; istore 1; iload 1; iconst_2; imul; ireturn");

    private final List<String> log = new ArrayList<>();

    private record Step(String name, BiConsumer<Function, PassContext> action) implements Pass {
        @Override
        public boolean run(Function function, PassContext context) {
            action.accept(function, context);
            return true;
        }
    }

    private Pass logging(String name) {
        return new Step(name, (function, context) -> log.add(name));
    }

    private static TranslationOptions with(Pass... passes) {
        return TranslationOptions.at(Level.O1).withPasses(List.of(passes)).withChecks(true);
    }

    private static String translate(TranslationOptions options) {
        return RegisterText.of(new Translator(options, Samples.JDK).translate(METHOD));
    }

    @Test
    void levelZeroGivesEachSlotARegister() {
        assertThat(translate(TranslationOptions.at(Level.O0))).isEqualTo("""
                0: r48 = move r0
                1: r1 = move r48
                2: r48 = move r1
                3: r49 = move 2
                4: r48 = imul r48, r49
                5: return r48
                """);
    }

    @Test
    void levelOneRemovesMovesAndConstantLoads() {
        assertThat(translate(TranslationOptions.at(Level.O1))).isEqualTo("0: r0 = imul r0, 2\n1: return r0\n");
    }

    @Test
    void thePassThatBreaksTheIrIsNamed() {
        Pass breaking = new Step(
                "breaking", (function, context) -> function.entry().first().remove());

        assertThatThrownBy(() -> translate(with(logging("before"), breaking, logging("after"))))
                .isInstanceOfSatisfying(
                        TranslationException.class, e -> assertThat(e.stage()).isEqualTo("breaking"))
                .hasMessageContainingAll("Sample.run(I)I", "invalid IR");
    }

    @Test
    void aPassThatOverflowsTheStackFailsOnlyItsMethod() {
        Pass overflowing = new Step("overflowing", (function, context) -> {
            throw new StackOverflowError();
        });

        assertThatThrownBy(() -> translate(with(overflowing)))
                .isInstanceOf(TranslationException.class)
                .hasMessageContaining("in overflowing");
    }

    @Test
    void aPipelineCanBeCutOffAndFiltered() {
        TranslationOptions options = with(logging("a"), logging("b"), logging("c"), logging("d"));

        translate(options.stoppingAfter("c").withFilter((method, index) -> index != 1));

        assertThat(log).containsExactly("a", "c");
        assertThatThrownBy(() -> options.stoppingAfter("e"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("[a, b, c, d]");
    }

    @Test
    void aSkipIsReportedForThePassThatMadeIt() {
        PassListener listener = new PassListener() {
            @Override
            public void skipped(Function function, Pass pass, String reason) {
                log.add(pass.name() + ": " + reason);
            }
        };

        translate(with(new Step("costly", (function, context) -> context.skip("too large")), logging("next"))
                .withListener(listener));

        assertThat(log).containsExactly("costly: too large", "next");
    }
}
