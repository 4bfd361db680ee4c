package dev.unstack.benchmarks;

import dev.unstack.benchmarks.guest.Kernel;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.OwnEngine;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time of one round of each {@link Kernel} on each engine. JMH gives every pair a JVM of its own. */
@State(Scope.Benchmark)
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public abstract class EngineBenchmark {
    private static final String OPTIONS = "@verifier/src/main/resources/dev/unstack/verifier/run/";

    private static final int ROUNDS = 10_000;

    @Param
    public Kernel kernel;

    /** At -O2 the calls that most kernels are about would be inlined away. */
    @Param("O1")
    public Level level;

    private IntToLongFunction loop;

    @Fork(
            value = 1,
            jvmArgsPrepend = {OPTIONS + "engine.options", OPTIONS + "interpreter.options"})
    public static class Interpreted extends EngineBenchmark {
        @Param({"STACK", "REGISTER"})
        public EngineKind engine;

        @Setup
        public void setUp() throws ReflectiveOperationException {
            load(engine);
        }
    }

    /** The options that suit a dispatch loop would slow compiled code down. */
    @Fork(value = 1, jvmArgsPrepend = OPTIONS + "engine.options")
    public static class Compiled extends EngineBenchmark {
        @Param({"JIT", "HOST"})
        public EngineKind engine;

        @Setup
        public void setUp() throws ReflectiveOperationException {
            load(engine);
        }
    }

    /** What runs a kernel. */
    public enum EngineKind {
        STACK,
        REGISTER,
        JIT,
        HOST;

        OwnEngine at(Level level) {
            return this == STACK
                    ? OwnEngine.STACK
                    : OwnEngine.register(TranslationOptions.at(level))
                            .withCompiler(this == JIT ? JitOptions.SERVER : null);
        }
    }

    void load(EngineKind engine) throws ReflectiveOperationException {
        loop = engine == EngineKind.HOST ? kernel : asGuest(engine);
        if (loop.applyAsLong(ROUNDS) != kernel.applyAsLong(ROUNDS)) {
            throw new IllegalStateException(engine + " gets " + kernel + " wrong");
        }
    }

    private IntToLongFunction asGuest(EngineKind engine) throws ReflectiveOperationException {
        VmOptions options = VmOptions.of(ClassPath.parse(Workloads.GUEST_CLASSES));
        VirtualMachine vm = new VirtualMachine(options, engine.at(level).newEngine());
        return (IntToLongFunction)
                vm.load(Kernel.class.getName()).type().getField(kernel.name()).get(null);
    }

    @Benchmark
    @OperationsPerInvocation(ROUNDS)
    public long round() {
        return loop.applyAsLong(ROUNDS);
    }
}
