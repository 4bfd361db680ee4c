package dev.unstack.verifier.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import dev.unstack.translator.text.IrParser;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;

class RunningPassesTest {
    private static final Classes EMPTY = Classes.of(IrParser.parse("""
            unstack-ir 1
            class public Empty
            method public static main([Ljava/lang/String;)V {
            entry(%args: ref):
                return
            }
            """));

    private record Endless(String name, CompletableFuture<Thread> started, Consumer<Function> round) implements Pass {
        @Override
        public boolean run(Function function, PassContext context) {
            started.complete(Thread.currentThread());
            while (true) {
                round.accept(function);
            }
        }
    }

    /** Interrupts the run as JUnit's timeout does, which spares the test a time limit of its own. */
    private static void assertEndsWithItsRun(Consumer<Function> round) throws InterruptedException {
        Endless pass = new Endless("endless", new CompletableFuture<>(), round);
        OwnEngine engine = OwnEngine.register(
                TranslationOptions.at(Level.O1).withPasses(List.of(pass)).withChecks(true));
        Thread test = new Thread(
                () -> InProcess.of(EMPTY, new Entry.Main("Empty", List.of())).run(engine, Limits.NONE));
        test.setUncaughtExceptionHandler((thread, cancelled) -> {});
        test.start();
        Thread spinning = pass.started().join();

        test.interrupt();
        spinning.join(TimeUnit.MINUTES.toMillis(1));

        assertThat(spinning.isAlive()).isFalse();
    }

    @Test
    void aPassThatKeepsVisitingItsBlocksIsEnded() throws InterruptedException {
        assertEndsWithItsRun(Function::blocks);
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_19)
    void soIsOneThatOnlySpins() throws InterruptedException {
        assertEndsWithItsRun(function -> Thread.onSpinWait());
    }
}
