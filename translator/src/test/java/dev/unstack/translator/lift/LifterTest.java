package dev.unstack.translator.lift;

import static dev.unstack.translator.assemble.RegisterCodeOnHost.assertActsLikeItsBytecode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.RandomBytecode;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrPrinter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the lifted code must do is what the real JVM makes of the same bytecode. */
class LifterTest {
    private static void assertLiftsFaithfully(String source) {
        assertLiftsFaithfully(BytecodeSource.method("(II)I", source));
    }

    private static void assertLiftsFaithfully(MethodInfo method) {
        assertActsLikeItsBytecode(Samples.translator(Level.O0).translate(method));
        assertActsLikeItsBytecode(Samples.translator(Level.O1).translate(method));
    }

    private static String lifted(String source) {
        return IrPrinter.method(Lifter.lift(BytecodeSource.method("(II)I", source)), false);
    }

    @Property(tries = 400, seed = "1")
    void anyControlFlowKeepsItsMeaning(@ForAll long seed) {
        assertLiftsFaithfully(RandomBytecode.method(seed));
    }

    /** Every form that JVMS 6.5 lists, with the types on the stack before and after, topmost last. */
    @ParameterizedTest
    @CsvSource({
        "pop, II, I",
        "pop2, III, I",
        "pop2, IJ, I",
        "swap, II, II",
        "swap, IF, FI",
        "dup, I, II",
        "dup_x1, IF, FIF",
        "dup_x2, IIF, FIIF",
        "dup_x2, JI, IJI",
        "dup2, IF, IFIF",
        "dup2, J, JJ",
        "dup2_x1, IIF, IFIIF",
        "dup2_x1, ID, DID",
        "dup2_x2, IIFI, FIIIFI",
        "dup2_x2, IFJ, JIFJ",
        "dup2_x2, JIF, IFJIF",
        "dup2_x2, JD, DJD"
    })
    void stackShufflesMoveTheRightValues(String shuffle, String before, String after) {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < before.length(); i++) {
            source.append("iload 0; bipush ").append(i + 1).append("; iadd; ").append(convert('I', before.charAt(i)));
        }
        source.append(shuffle).append(';');
        for (int i = after.length() - 1; i >= 0; i--) {
            source.append(convert(after.charAt(i), 'I')).append("iload 1; bipush 31; imul; iadd; istore 1;");
        }
        assertLiftsFaithfully(source + "iload 1; ireturn");
    }

    private static String convert(char from, char to) {
        return from == to ? "" : (from + "2" + to + ";").replace('J', 'L');
    }

    @Test
    void loadsStoresAndConstantsLeaveNothingBehind() {
        assertThat(lifted("iload 0; istore 2; bipush 7; dup; istore 3; iload 2; imul; iload 3; iadd; ireturn"))
                .isEqualTo("""
                method public static run(II)I {
                b0(%0: int, %1: int):
                    %2 = imul 7, %0
                    %3 = iadd %2, 7
                    return %3
                }
                """);
    }

    @Test
    void aLoopHeaderTakesOnlyWhatTheLoopChanges() {
        assertThat(lifted("iinc 1 5; top: iload 0; iload 1; if_icmpge end; iinc 0 1; goto top; end: iload 0; ireturn"))
                .isEqualTo("""
                method public static run(II)I {
                b0(%0: int, %1: int):
                    %2 = iadd %1, 5
                    goto b1(%0)
                b1(%3: int):
                    if_ige %3, %2 then b3 else b2
                b2:
                    %4 = iadd %3, 1
                    goto b1(%4)
                b3:
                    return %3
                }
                """);
    }

    @Test
    void codeThatNothingReachesIsLeftOut() {
        assertThat(lifted("iload 0; ireturn; iload 0; iload 1; imul; ireturn")).doesNotContain("imul");
    }

    @Test
    void aLoopMayStartAtTheFirstInstruction() {
        assertLiftsFaithfully("top: iinc 0 -1; iinc 1 3; iload 0; ifgt top; iload 1; ireturn");
    }

    @Test
    void aLoopMayHaveTwoWaysIn() {
        assertLiftsFaithfully("""
                iconst_1; istore 2; iload 1; ifeq second; iconst_5; istore 2
                first: iload 1; iload 2; iadd; istore 1
                second: iinc 0 -1; iload 0; ifgt first
                iload 1; ireturn
                """);
    }

    @Test
    void aSlotMayChangeItsType() {
        assertLiftsFaithfully("""
                iload 0; ifeq other; iload 0; i2l; lstore 2; lload 2; l2i; istore 1; goto end
                other: iload 1; i2f; fstore 3; fload 3; f2i; istore 0
                end: iload 0; iload 1; isub; ireturn
                """);
    }

    @Test
    void aHandlerSeesTheLocalsAsTheyWereAtTheThrow() {
        assertLiftsFaithfully("""
                try from to handler
                iconst_0; istore 2
                from: iconst_1; istore 2; iconst_1; iload 0; idiv; istore 2; iinc 2 7; iconst_1; iload 1; idiv; istore 2
                to: iload 2; ineg; ireturn
                handler: pop; iload 2; ireturn
                """);
    }

    @Test
    void handlersAreTriedInOrder() {
        assertLiftsFaithfully("""
                try from to negative java/lang/NegativeArraySizeException
                try from to runtime java/lang/RuntimeException
                try from to never java/lang/ArithmeticException
                from: iload 0; iload 1; idiv; newarray 10; arraylength
                to: ireturn
                negative: pop; bipush -1; ireturn
                runtime: pop; bipush -2; ireturn
                never: pop; bipush -3; ireturn
                """);
    }

    @Test
    void aHandlerMayCoverItselfAndBeFallenInto() {
        assertLiftsFaithfully("""
                try handler to handler
                aconst_null
                handler: pop; iinc 0 1; iload 1; iload 0; iconst_2; idiv; idiv
                to: ireturn
                """);
    }

    @Test
    void aSubroutineReturnsToEachOfItsCallers() {
        assertLiftsFaithfully("""
                jsr double; iload 1; ifeq skip; iinc 0 1; jsr double
                skip: iload 0; ireturn
                double: astore 2; iload 0; iload 0; iadd; istore 0; ret 2
                """);
    }

    @Test
    void aSubroutineKeepsLocalsOfWhateverTypeItDoesNotTouch() {
        assertLiftsFaithfully("""
                iload 0; ifeq wide; iload 1; istore 3; jsr shared; iload 3; iload 0; iadd; ireturn
                wide: iload 1; i2d; dstore 3; jsr shared; dload 3; d2i; iload 0; isub; ireturn
                shared: astore 2; iinc 0 9; ret 2
                """);
    }

    @Test
    void subroutinesNestLoopAndLeaveByJumpOrException() {
        assertLiftsFaithfully("""
                try outer inner handler
                top: jsr outer; iinc 0 -1; iload 0; ifge top
                end: iload 1; ireturn
                handler: pop; iload 1; ineg; ireturn
                outer: astore 2; jsr inner; iload 1; bipush 50; if_icmpgt end
                iload 1; iload 0; idiv; pop; jsr inner; ret 2
                inner: astore 3; iinc 1 3; ret 3
                """);
    }

    @Test
    void subroutinesThatWouldUnfoldWithoutBoundAreRefused() {
        StringBuilder source = new StringBuilder("jsr s0; iload 0; ireturn;");
        for (int depth = 0; depth < 30; depth++) {
            source.append("s%1$d: astore %2$d; jsr s%3$d; jsr s%3$d; ret %2$d;".formatted(depth, depth + 2, depth + 1));
        }
        MethodInfo method = BytecodeSource.method("(II)I", source + "s30: astore 40; ret 40");

        assertThatThrownBy(() -> Samples.translator(Level.O1).translate(method))
                .isInstanceOf(TranslationException.class)
                .hasMessageContainingAll("Sample.run", "subroutines unfold to more than");
    }

    @Test
    void thousandsOfBlocksNeedNoDeepStack() {
        StringBuilder source = new StringBuilder();
        for (int i = 0; i < 6000; i++) {
            source.append("iload 1; ifeq next%1$d; iinc 0 1; next%1$d:".formatted(i));
        }
        MethodInfo method = BytecodeSource.method("(II)I", source + "iload 0; ireturn");

        assertThat(Samples.translator(Level.O1).translate(method).instructions())
                .hasSize(2 * 6000 + 1);
    }
}
