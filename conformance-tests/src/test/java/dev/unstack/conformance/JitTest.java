package dev.unstack.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.jit.CompileFailure;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** When the JIT acts and what it says. The programs of {@code src/jit} must also do what they do on the real JVM. */
@Timeout(120)
class JitTest {
    private static final JitOptions EAGER = JitOptions.SERVER.withThreshold(200);

    @TempDir
    static Path classes;

    /**
     * What a run has done.
     *
     * @param events the lines of the log, without their times, serial numbers and sizes
     */
    private record Run(Exit exit, Outcome outcome, List<String> events, MixedEngine engine) {}

    @BeforeAll
    static void build() throws IOException {
        Guests.compile(Path.of("src/jit"), classes);
    }

    @Test
    void aLongLoopMovesToCompiledCodeUnlessTheInterpreterHoldsAMonitor() {
        assertThat(matchesJava("LongLoops").events)
                .contains(
                        "osr LongLoops.nested(F[B[Z)Ljava/lang/String;",
                        "osr LongLoops.lockedMethod()B",
                        "osr LongLoops.failsLate([I)V",
                        "interpreted LongLoops.lockedBlock(Ljava/lang/Object;)I: the interpreter holds a monitor");
    }

    @Test
    void aWrongGuessFallsBackToTheRealCall() {
        assertThat(matchesJava("WrongGuesses").events)
                .contains(
                        "invalidated WrongGuesses$Base.value()I: overridden by WrongGuesses$Late",
                        "guess failed WrongGuesses.cornersOf(LWrongGuesses$Shape;)I: "
                                + "inlined WrongGuesses$Triangle.corners()I, but met WrongGuesses$Square");
    }

    @Test
    void coldPathsOfCompiledCodeLinkAndFailAsOnJava() {
        assertThat(matchesJava("ColdPaths").events).anyMatch(event -> event.startsWith("server ColdPaths.step("));
    }

    @Test
    void compilingNeitherAsksAGuestsLoaderEarlyNorKeepsItAlive() {
        assertThat(matchesJava("WatchfulLoader").events).contains("server WatchfulLoader$Plugin.applyAsInt(I)I");
    }

    @Test
    void aMethodThatIsTooLargeStaysInterpreted() throws IOException {
        // A call takes three bytes of the guest's, and five of ours while its class is not loaded.
        String calls = "invokestatic Other touch ()V ".repeat(20_000);
        assemble("class public Other 49 java/lang/Object\nmethod static synchronized touch ()V return\n"
                + "class public Large 49 java/lang/Object\nmethod public static main ([Ljava/lang/String;)V "
                + calls + "return");
        Run run = run(JitOptions.COMPILE_ALL, "Large");
        assertThat(run.outcome).isEqualTo(new Outcome(0, "", ""));
        assertThat(run.events).contains("interpreted Large.main([Ljava/lang/String;)V: it is too large");
        assertThat(run.engine.failures()).hasSize(1);
    }

    @Test
    void aMethodThatKeepsAMonitorStaysInterpreted() throws IOException {
        assemble("class public Keeps 49 java/lang/Object\n"
                + "method public static main ([Ljava/lang/String;)V aload 0 monitorenter return");
        Run run = run(JitOptions.COMPILE_ALL, "Keeps");
        assertThat(run.exit.uncaught()).isInstanceOf(IllegalMonitorStateException.class);
        assertThat(run.events)
                .containsExactly("interpreted Keeps.main([Ljava/lang/String;)V: its monitors are not nested");
    }

    @Test
    void aStepLimitStopsCompiledCodeAndNoHandlerSeesIt() {
        Run run = run(JitOptions.COMPILE_ALL, options -> options.withStepLimit(100_000), "Endless");
        assertThat(run.exit.ending()).isEqualTo(Exit.Ending.STEP_LIMIT);
        assertThat(run.events).contains("server Endless.main([Ljava/lang/String;)V");
        assertThat(run.outcome.out()).isEmpty();
    }

    @Test
    void closingAVmEndsItsCompiledLoop() throws InterruptedException, ReflectiveOperationException {
        var engine = new MixedEngine(TranslationOptions.at(Level.O2), JitOptions.COMPILE_ALL);
        Thread guest;
        try (ClassPath path = ClassPath.parse(classes.toString());
                VirtualMachine vm = new VirtualMachine(VmOptions.of(path), engine)) {
            new Thread(() -> vm.runMain("Endless", List.of())).start();
            Field running = vm.load("Endless").type().getField("running");
            while (running.get(null) == null) {
                Thread.sleep(1);
            }
            guest = (Thread) running.get(null);
        }
        guest.join();
        assertThat(engine.methodsInterpreted()).isZero();
    }

    private static void assemble(String source) throws IOException {
        for (var assembled : BytecodeAssembler.assemble(source).entrySet()) {
            Files.write(classes.resolve(assembled.getKey() + ".class"), assembled.getValue());
        }
    }

    /** Runs a program with each compiler, and once more with its classes verified by the host. Returns the last run. */
    private static Run matchesJava(String mainClass) {
        Outcome expected = Guests.onJava(List.of("-cp", classes.toString(), mainClass));
        assertThat(expected.out()).isNotEmpty();
        run(JitOptions.COMPILE_ALL, mainClass).outcome.assertSameAs(expected);
        run(JitOptions.CLIENT.withThreshold(EAGER.threshold()), mainClass)
                .outcome
                .assertSameAs(expected);
        run(EAGER, options -> options.withUntrustedCode(true), mainClass)
                .outcome
                .assertSameAs(expected);
        Run run = run(EAGER, mainClass);
        run.outcome.assertSameAs(expected);
        return run;
    }

    private static Run run(JitOptions jit, String mainClass, String... arguments) {
        return run(jit, options -> options, mainClass, arguments);
    }

    private static Run run(JitOptions jit, UnaryOperator<VmOptions> configure, String mainClass, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var log = new ByteArrayOutputStream();
        var engine = new MixedEngine(TranslationOptions.at(Level.O2), jit.withLog(printing(log)));
        try (ClassPath path = ClassPath.parse(classes.toString());
                VirtualMachine vm = new VirtualMachine(
                        configure.apply(VmOptions.of(path)
                                .withStreams(InputStream.nullInputStream(), printing(out), printing(err))),
                        engine)) {
            Exit exit = vm.runMain(mainClass, List.of(arguments));
            assertThat(engine.failures()).noneMatch(CompileFailure::isFault);
            List<String> events = log.toString(UTF_8)
                    .lines()
                    .map(line -> line.replaceAll("^ *\\d+ +\\d+ +|at instruction \\d+, ", "")
                            .replaceAll(": \\d+ bytes$", "")
                            .replaceAll(" +", " "))
                    .toList();
            return new Run(exit, new Outcome(exit.status(), out.toString(UTF_8), err.toString(UTF_8)), events, engine);
        }
    }

    private static PrintStream printing(ByteArrayOutputStream bytes) {
        return new PrintStream(bytes, true, UTF_8);
    }
}
