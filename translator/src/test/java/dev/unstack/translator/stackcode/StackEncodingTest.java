package dev.unstack.translator.stackcode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.schedule.StackScheduler;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StackEncodingTest {
    private static void assertDecodesBack(Translator translator, MethodInfo method) {
        ScheduledCode code = StackScheduler.schedule(translator.translate(method));
        var encoder = new StackEncoding(code);
        for (Encoding encoding : Encoding.values()) {
            assertThat(encoder.decode(encoding, encoder.encode(encoding).toBytes()))
                    .isEqualTo(IntStream.range(0, code.size())
                            .mapToObj(code::instruction)
                            .toList());
        }
    }

    @Test
    void realCodeDecodesBack() {
        Translator translator = Samples.translator(Level.O2);
        for (ClassFile file : Samples.jdkClasses()) {
            file.methods().stream()
                    .filter(method -> method.code() != null)
                    .forEach(method -> assertDecodesBack(translator, method));
        }
    }

    @Property(tries = 100, seed = "1")
    void anyControlFlowDecodesBack(@ForAll long seed, @ForAll Level level) {
        assertDecodesBack(Samples.translator(level), RandomBytecode.method(seed));
    }

    @Test
    void wholeBytesAreThoseOfBytecodeAndAWordHoldsAnInstruction() {
        MethodInfo method = BytecodeSource.method(
                "(IIIII)I", "top: iinc 4 -1; iload 4; bipush 9; if_icmpgt top; iload 1; iconst_2; imul; ireturn");
        var encoder = new StackEncoding(
                StackScheduler.schedule(Samples.translator(Level.O1).translate(method)));

        assertThat(encoder.encode(Encoding.BYTES).toBytes())
                .isEqualTo(Encoding.BYTES.encode(method.requireCode()).toBytes());
        assertThat(encoder.encode(Encoding.WORD32).size()).isEqualTo(4 * 8);
    }
}
