package dev.unstack.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.jit.CompileFailure;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;

/** Builds guest programs, and runs them on the real JVM for what is expected and on ours for what is found. */
final class Guests {
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private Guests() {}

    /** Compiles every Java source under a folder. */
    static void compile(Path sources, Path output, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-g", "-nowarn", "-proc:none", "-d", output.toString()));
        arguments.addAll(List.of(options));
        filesIn(sources, ".java").forEach(file -> arguments.add(file.toString()));
        tool("javac", arguments.toArray(String[]::new));
    }

    static void tool(String name, String... arguments) {
        var messages = new ByteArrayOutputStream();
        var stream = new PrintStream(messages, true, UTF_8);
        int status = ToolProvider.findFirst(name).orElseThrow().run(stream, stream, arguments);
        assertThat(status).as(messages.toString(UTF_8)).isZero();
    }

    static List<Path> filesIn(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            List<Path> found = files.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
            assertThat(found).isNotEmpty();
            return found;
        }
    }

    static String stemOf(Path file) {
        return file.getFileName().toString().replaceFirst("\\.\\w+$", "");
    }

    /** One test for each mode, in this process: the program does what it does on the real JVM. */
    static DynamicNode matchesJava(String classPath, String mainClass, String... arguments) {
        List<String> command = join(List.of("-cp", classPath, mainClass), List.of(arguments));
        Outcome expected = onJava(command);
        assertThat(expected.out())
                .as("what %s prints on java; its errors are %s", mainClass, expected.err())
                .isNotEmpty();
        return dynamicContainer(
                String.join(" ", join(List.of(mainClass), List.of(arguments))),
                Stream.of(Mode.values())
                        .map(mode -> dynamicTest(
                                mode.name(),
                                () -> inProcess(mode, classPath, mainClass, arguments)
                                        .assertSameAs(expected))));
    }

    /** One test for each of some modes, each in a process of its own. */
    static DynamicNode matchesJavaAsProcess(List<Mode> modes, String... command) {
        Outcome expected = onJava(List.of(command));
        assertThat(expected.out())
                .as("the output on java; its errors are %s", expected.err())
                .isNotEmpty();
        return dynamicContainer(
                String.join(" ", command),
                modes.stream()
                        .map(mode -> dynamicTest(
                                mode.name(),
                                () -> asProcess(mode, List.of(command)).assertSameAs(expected))));
    }

    static Outcome inProcess(Mode mode, String classPath, String mainClass, String... arguments) {
        return inProcess(mode, false, classPath, mainClass, arguments);
    }

    static Outcome inProcess(Mode mode, boolean executesJdk, String classPath, String mainClass, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        try (ClassPath path = ClassPath.parse(classPath);
                VirtualMachine vm = mode.newVm(VmOptions.of(path)
                        .withJdk(executesJdk)
                        .withStreams(
                                InputStream.nullInputStream(),
                                new PrintStream(out, true, UTF_8),
                                new PrintStream(err, true, UTF_8)))) {
            Exit exit = assertTimeoutPreemptively(PATIENCE, () -> vm.runMain(mainClass, List.of(arguments)));
            if (exit.ending() != Exit.Ending.FINISHED) {
                throw new AssertionError(exit.ending() + " after printing " + out.toString(UTF_8), exit.cause());
            }
            assertThat(vm.loaders().escapedClasses())
                    .as("classes that ran on the host")
                    .isEmpty();
            if (vm.engine() instanceof MixedEngine mixed) {
                assertThat(mixed.failures()).noneMatch(CompileFailure::isFault);
            }
            return new Outcome(exit.status(), out.toString(UTF_8), err.toString(UTF_8));
        }
    }

    static Outcome asProcess(Mode mode, List<String> arguments) {
        return asProcess(mode, arguments, Map.of());
    }

    static Outcome asProcess(Mode mode, List<String> arguments, Map<String, String> variables) {
        List<String> unstack = List.of("-cp", System.getProperty("java.class.path"), Main.class.getName(), "run");
        return onJava(join(join(unstack, mode.options()), arguments), variables);
    }

    static Outcome onJava(List<String> arguments) {
        return onJava(arguments, Map.of());
    }

    static Outcome onJava(List<String> arguments, Map<String, String> variables) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return run(
                join(List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+NeverActAsServerClassMachine"), arguments),
                variables);
    }

    static Outcome run(List<String> arguments, Map<String, String> variables) {
        try {
            Path out = Files.createTempFile("guest", ".out");
            Path err = Files.createTempFile("guest", ".err");
            var builder = new ProcessBuilder(arguments);
            builder.environment().putAll(variables);
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                        .as("%s ends", arguments)
                        .isTrue();
                return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
