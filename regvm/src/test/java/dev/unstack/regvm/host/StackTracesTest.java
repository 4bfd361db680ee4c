package dev.unstack.regvm.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.Run;
import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StackTracesTest {
    private static final ClassSource CLASSES = Run.compile("""
            class Main {
                static int half(int divisor) { return 1 / divisor; }
                static Throwable made() { return new Error(); }
                static void show(Throwable e) {
                    for (StackTraceElement frame : e.getStackTrace()) {
                        System.out.println(frame.getMethodName() + ":" + frame.getLineNumber());
                    }
                }
                public static void main(String[] args) {
                    Throwable early = made();
                    try {
                        half(args.length);
                    } catch (ArithmeticException e) {
                        show(e);
                    }
                    show(early);
                }
            }
            """);

    static Stream<Engine> engines() {
        TranslationOptions inlining = TranslationOptions.at(Level.O2);
        return Stream.of(
                Run.interpreter(), new RegisterEngine(inlining), new MixedEngine(inlining, JitOptions.COMPILE_ALL));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aTraceShowsTheGuestsFramesAsTheyWereWhenItWasMade(Engine engine) {
        assertThat(Run.of(engine, VmOptions.of(CLASSES), "Main").out())
                .containsExactly("half:2", "main:12", "made:3", "main:10");
    }

    @Test
    void theHooksLeaveTheTracesOfOtherCodeAlone() {
        Run.of(CLASSES, "Main");
        assertThat(new Error().getStackTrace()[0].getMethodName()).isEqualTo("theHooksLeaveTheTracesOfOtherCodeAlone");
    }
}
