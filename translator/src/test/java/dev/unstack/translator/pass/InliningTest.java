package dev.unstack.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.text.IrParser;
import org.junit.jupiter.api.Test;

/** Input that would make the pass blow up. The cases of each pass are files in conformance-tests/src/passes. */
class InliningTest {
    private static final String HEADER = "unstack-ir 1\nclass Test\n";

    @Test
    void aTreeOfCallsStopsGrowingAtTheBudget() {
        StringBuilder text = new StringBuilder(HEADER + "method static level0(I)I {\nentry(%n: int):\nreturn %n\n}\n");
        for (int level = 1; level <= 7; level++) {
            text.append("method static level").append(level).append("(I)I {\nentry(%0: int):\n");
            for (int call = 0; call < 8; call++) {
                text.append("%%%d = invokestatic Test.level%d(I)I, %%%d\n".formatted(call + 1, level - 1, call));
            }
            text.append("%odd = ior %8, 1\nreturn %odd\n}\n");
        }
        try (Classes classes = Classes.of(IrParser.parse(text.toString()))) {
            RegisterCode code =
                    new Translator(TranslationOptions.at(Level.O2), classes).translate(classes.method("Test.level7"));
            assertThat(code.instructions().size()).isBetween(50, 1000);
        }
    }
}
