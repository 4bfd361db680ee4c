package dev.unstack.translator.stackcode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.unstack.translator.stackcode.ScheduledCode.Line;
import dev.unstack.translator.testing.BytecodeSource;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackCheckerTest {
    /** Unverified bytecode of {@code int run(int, long)}, passed off as scheduled code with four locals. */
    private static ScheduledCode check(String source) {
        var code = new ClassFileCode(BytecodeSource.method("(IJ)I", source));
        return new ScheduledCode(
                code.method(),
                4,
                IntStream.range(0, code.size())
                        .mapToObj(index -> new Line(code.instruction(index), code.source(index), null))
                        .toList(),
                code.handlers());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            iload 0; iadd; ireturn | at 1: iadd: expected [II] on the stack but found [I]
            lload 1; ireturn | expected [I] on the stack but found [2]
            lload 1; lreturn | expected [I] as the result but found [J]
            iload 3; ireturn | expected [I] in local 3 but found [-]
            iload 0; istore 2; lload 1; l2i; ireturn | expected [J2] in local 1
            lload 1; lstore 3; iload 0; ireturn | local 3 does not fit
            lload 1; pop; ireturn | split a long or double
            lload 1; iload 0; dup_x1; ireturn | split a long or double
            iload 0; swap; ireturn | the stack holds only [I]
            iload 0; dup; ifeq end; dup; end: ireturn | paths join with the stacks
            iload 0; ifeq end; fconst_0; fstore 0; end: iload 0; ireturn | expected [I] in local 0
            iload 0; pop | outside the code
            jsr end; end: pop; iload 0; ireturn | no subroutines
            try a b c; a: iload 0; dup; idiv; istore 3; b: c: iload 3; ireturn | paths join with the stacks
            try a b c; a: iload 0; dup; idiv; istore 3; b: iload 3; ireturn; c: iload 3; ireturn | in local 3
            """)
    void codeThatBreaksARuleIsRefused(String source, String message) {
        assertThatIllegalArgumentException().isThrownBy(() -> check(source)).withMessageContaining(message);
    }

    @Test
    void itFindsTheDepthOfTheStackAndTheTypesInIt() {
        ScheduledCode code = check("iload 0; lload 1; dup2_x1; pop2; ireturn");

        assertThat(code.maxStack()).isEqualTo(5);
        assertThat(code.typesBefore(4).stack()).isEqualTo("J2I");
    }
}
