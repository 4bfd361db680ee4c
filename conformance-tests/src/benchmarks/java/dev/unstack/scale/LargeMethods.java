package dev.unstack.scale;

import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One method, from bytecode to encoded register code. JMH's {@code -prof gc} adds the memory that it allocates. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms1g", "-Xmx1g"})
public class LargeMethods {
    @Param
    public Shape shape;

    @Param({"6", "60"})
    public int kilobytes;

    @Param("O2")
    public Level level;

    private ClassHierarchy hierarchy;
    private MethodInfo method;

    @Setup
    public void generate() {
        byte[] bytes = shape.classWith(1000 * kilobytes);
        hierarchy = ClassHierarchy.of(name -> name.equals("Large") ? bytes : null);
        method = hierarchy.find("Large").methods().get(0);
    }

    @Benchmark
    public int translate() {
        return new Translator(TranslationOptions.at(level), hierarchy)
                .translate(method)
                .codeBytes();
    }
}
