package dev.unstack.regvm.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.Run;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

/** When a method is compiled. */
class TiersTest {
    /** Calls one method as often as it is told to, from a loop too short to get hot itself. */
    private static final ClassSource CALLS = Run.compile("""
            class Calls {
                static int twice(int value) { return 2 * value; }
                static int tenTimes(int v) {
                    return twice(v) + twice(v) + twice(v) + twice(v) + twice(v)
                            + twice(v) + twice(v) + twice(v) + twice(v) + twice(v);
                }
                public static void main(String[] args) {
                    int calls = Integer.parseInt(args[0]);
                    int sum = 0;
                    for (int i = 0; i < calls / 10; i++) {
                        sum += tenTimes(i);
                    }
                    System.out.println(calls % 10 == 0 ? sum : sum + twice(sum));
                }
            }
            """);

    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @Test
    void theLightCompilerStartsAfter1500Calls() {
        assertThat(after(1500, JitOptions.CLIENT).methodsCompiled()).isZero();
        assertThat(after(1501, JitOptions.CLIENT).methodsCompiled()).isEqualTo(1);
        assertThat(log.toString(UTF_8)).containsPattern("client +Calls.twice");
    }

    @Test
    void theOptimisingCompilerStartsAfter10000Calls() {
        assertThat(after(10_000, JitOptions.SERVER).methodsCompiled()).isZero();
        MixedEngine engine = after(10_001, JitOptions.SERVER);
        assertThat(log.toString(UTF_8)).containsPattern("server +Calls.twice");
        assertThat(engine.methodsCompiled()).isEqualTo(1);
        assertThat(engine.methodsInterpreted()).isEqualTo(2);
    }

    @Test
    void theLightCompilerStandsInDuringStartUp() {
        assertThat(after(1501, JitOptions.SERVER.withStartUp(() -> false)).methodsCompiled())
                .isZero();
        assertThat(after(1501, JitOptions.SERVER.withStartUp(() -> true)).methodsCompiled())
                .isEqualTo(1);
        assertThat(log.toString(UTF_8)).containsPattern("client +Calls.twice");
    }

    @Test
    void whatGetsHotAfterStartUpIsOptimised() {
        after(100_000, JitOptions.SERVER.withStartUp(() -> log.size() == 0));
        assertThat(log.toString(UTF_8)).containsPattern("client +Calls.twice").containsPattern("server +Calls.main");
    }

    @Test
    void aFilterKeepsAMethodInterpreted() {
        MixedEngine engine = after(
                0, JitOptions.COMPILE_ALL.withFilter(method -> !method.name().equals("main")));
        assertThat(engine.methodsCompiled()).isZero();
        assertThat(engine.methodsInterpreted()).isEqualTo(1);
    }

    @Test
    void aVmThatCountsCompilesNothing() {
        MixedEngine engine = engine(JitOptions.COMPILE_ALL);
        assertThat(Run.of(engine, VmOptions.of(CALLS).withCounting(true), "Calls", "10")
                        .out())
                .containsExactly("0");
        assertThat(engine.methodsCompiled()).isZero();
    }

    private MixedEngine after(int calls, JitOptions options) {
        MixedEngine engine = engine(options);
        assertThat(Run.of(engine, VmOptions.of(CALLS), "Calls", Integer.toString(calls))
                        .exit()
                        .status())
                .isZero();
        return engine;
    }

    private MixedEngine engine(JitOptions options) {
        return new MixedEngine(TranslationOptions.at(Level.O2), options.withLog(new PrintStream(log, true, UTF_8)));
    }
}
