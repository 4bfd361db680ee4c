package dev.unstack.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.text.IrParser;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Input that would make a pass blow up. */
class BoundsTest {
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

    @Test
    void escapeAnalysisSaysWhenItGivesUp() {
        int fields = 100;
        String text = HEADER
                + repeat(fields, "field f%d:I\n")
                + "method <init>()V {\nentry(%this: ref):\ninvokespecial java/lang/Object.<init>()V, %this\nreturn\n}\n"
                + "method static f(I)I {\nentry(%n: int):\n%o = new Test\ninvokespecial Test.<init>()V, %o\n"
                + repeat(200, "if_ieq %%n, %1$d then exit else b%1$d\nb%1$d:\n")
                + repeat(fields, "getfield Test.f%d:I, %%o\n")
                + "return 1\nexit:\nreturn 0\n}\n";
        List<String> skipped = new ArrayList<>();
        PassListener listener = new PassListener() {
            @Override
            public void skipped(Function function, Pass pass, String reason) {
                skipped.add(pass.name());
            }
        };
        try (Classes classes = Classes.of(IrParser.parse(text))) {
            TranslationOptions options =
                    TranslationOptions.at(Level.O2).withListener(listener).withChecks(true);
            new Translator(options, classes).translate(classes.method("Test.f"));
        }
        assertThat(skipped).containsExactly("escape");
    }

    private static String repeat(int times, String format) {
        return IntStream.range(0, times).mapToObj(format::formatted).collect(Collectors.joining());
    }
}
