package dev.unstack.scale;

import dev.unstack.translator.Classes;
import dev.unstack.verifier.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** {@code translate --summary} on a jar that holds Commons Math once, or ten times under different names. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1)
@Measurement(iterations = 2)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx1g"})
public class LargeJars {
    @Param({"1", "10"})
    public int copies;

    @Param("conformance-tests/target/workload-libraries/commons-math3-3.6.1.jar")
    public String library;

    private Path jar;

    @Setup
    public void writeJar() throws IOException {
        jar = Files.createTempFile("scale", ".jar");
        try (Classes classes = Classes.open(Path.of(library));
                JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (int copy = 0; copy < copies; copy++) {
                Remapper renaming = renaming(classes, "copy" + copy + "/");
                for (String name : classes.names()) {
                    ClassWriter writer = new ClassWriter(0);
                    new ClassReader(classes.read(name)).accept(new ClassRemapper(writer, renaming), 0);
                    out.putNextEntry(new JarEntry(renaming.map(name) + ".class"));
                    out.write(writer.toByteArray());
                }
            }
        }
    }

    private static Remapper renaming(Classes classes, String prefix) {
        return new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                return classes.isGuest(name) ? prefix + name : name;
            }
        };
    }

    @TearDown
    public void deleteJar() throws IOException {
        Files.delete(jar);
    }

    @Benchmark
    public void translate() {
        PrintStream ignored = new PrintStream(OutputStream.nullOutputStream());
        int status = Main.execute(
                List.of("translate", "--summary", jar.toString()), InputStream.nullInputStream(), ignored, System.err);
        if (status != 0) {
            throw new IllegalStateException("translate ended with status " + status);
        }
    }
}
