package dev.unstack.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.text.IrParser;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Input that would make the pass blow up. The cases of each pass are files in conformance-tests/src/passes. */
class ScalarReplacementTest {
    private static final String HEADER = "unstack-ir 1\nclass Test\n";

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
