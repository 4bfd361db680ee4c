package dev.unstack.verifier.junit;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.Lineup;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.HostJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asserts that the stack interpreter, the register VM at each level, the JIT and the real JVM do the same.
 *
 * <p>A difference fails the test with a message that names the first divergence and the pass at fault. A program that
 * reaches a limit, or that disagrees with itself, aborts the test as a failed assumption does. Every engine loads the
 * classes afresh, so static fields start anew each time. Instances are immutable, and threads may share them.
 */
public final class Engines {
    private final Lineup lineup;
    private final byte[] input;

    private Engines(Lineup lineup, byte[] input) {
        this.lineup = lineup;
        this.input = input;
    }

    /** {@return all the engines, with the passes of {@code -O2}} */
    public static Engines standard() {
        return new Engines(
                new Lineup(
                        TranslationOptions.at(Level.O2).withChecks(true),
                        List.of(),
                        Lineup.EAGER_COMPILERS,
                        List.of(HostJvm.current())),
                new byte[0]);
    }

    /** {@return these engines with another pipeline} The IR is checked after each pass in any case. */
    public Engines withPipeline(TranslationOptions options) {
        return new Engines(lineup.withPipeline(options.withChecks(true)), input);
    }

    /** {@return these engines with more passes at the end of the pipeline} */
    public Engines withExtraPasses(Pass... passes) {
        List<Pass> all = new ArrayList<>(lineup.pipeline().passes());
        all.addAll(List.of(passes));
        return withPipeline(lineup.pipeline().withPasses(all));
    }

    /** {@return these engines with more machines, such as {@code accumulator} or {@code register-8}} */
    public Engines withMachines(String... names) {
        List<Machine> machines = Stream.of(names).map(Machine::named).toList();
        return new Engines(new Lineup(lineup.pipeline(), machines, lineup.compilers(), lineup.jvms()), input);
    }

    /** {@return these engines with a file's bytes as the standard input of each {@code main} method} */
    public Engines withInput(Path file) {
        try {
            return new Engines(lineup, Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@return these engines without the JIT} */
    public Engines withoutJit() {
        return new Engines(lineup.withCompilers(List.of()), input);
    }

    /** {@return these engines without the real JVM} */
    public Engines withoutJava() {
        return new Engines(lineup.withJava(null), input);
    }

    /**
     * {@return these engines with another real JVM for {@code main} methods} Any other method, and a generated program,
     * runs on the JVM of the test.
     */
    public Engines withJava(Path executable, String... options) {
        return new Engines(lineup.withJava(new HostJvm(executable, List.of(options))), input);
    }

    /** Asserts that a generated program has one result. If not, it is shrunk for a few seconds, and listed. */
    public void assertAgreeOn(GeneratedProgram program) {
        assertion().ofGenerated(program);
    }

    /**
     * Asserts that a static method returns or throws the same. An array is compared by its elements, any other result
     * by its {@code toString}, and an exception by its class and message.
     *
     * @param arguments primitives, strings, other immutable values of the JDK, or arrays of these
     * @throws IllegalArgumentException unless exactly one static method of this name takes the arguments
     */
    public void assertAgreeOnMethod(Class<?> owner, String name, @Nullable Object... arguments) {
        assertion().ofMethod(new LoadedClasses(owner), StaticMethods.call(owner, name, arguments));
    }

    /** Asserts that a class's {@code main} method prints the same and ends with the same status. */
    public void assertAgreeOnMain(Class<?> mainClass, String... arguments) {
        assertion().ofMain(new LoadedClasses(mainClass), new Entry.Main(mainClass.getName(), List.of(arguments)));
    }

    /** Asserts the same of a program that is given as class files, by internal name. */
    public void assertAgreeOnMain(Map<String, byte[]> classes, String mainClass, String... arguments) {
        assertion().ofMain(new ClassFiles(classes), new Entry.Main(mainClass, List.of(arguments)));
    }

    /** Asserts the same of a program in a folder or a jar. */
    public void assertAgreeOnMain(Path classPath, String mainClass, String... arguments) {
        assertion().ofMain(classPath, new Entry.Main(mainClass, List.of(arguments)));
    }

    private Assertion assertion() {
        return new Assertion(lineup, input);
    }
}
