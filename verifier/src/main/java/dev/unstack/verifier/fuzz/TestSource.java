package dev.unstack.verifier.fuzz;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.OwnEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.util.Printer;

/** Writes a JUnit test that fails for as long as a finding stands. A small program is part of the test's own text. */
final class TestSource {
    static final String CLASS_NAME = "FindingTest";

    /** In Base64, that still fits one string constant. */
    private static final int MOST_BYTES_EMBEDDED = 40_000;

    private static final String TEMPLATE = """
            import dev.unstack.translator.code.*;
            import dev.unstack.verifier.junit.Engines;
            import java.nio.file.Path;
            import java.util.*;
            import org.junit.jupiter.api.Test;

            class %s {
                @Test
                void enginesAgree() {
                    TranslationOptions pipeline = %s;
            %s
                    Engines.standard().withPipeline(pipeline)%s.assertAgreeOnMain(classes, %s);
                }
            }
            """;

    private TestSource() {}

    /** A large program, or one that needs resources, is read from its folder. */
    static String of(
            Reproducer reproducer, Replay replay, Path classFolder, boolean needsResources, @Nullable Path input) {
        OwnEngine machine = reproducer.pair().translating();

        ClassFiles classes = reproducer.classes();
        String declaration = needsResources || classes.byteCount() > MOST_BYTES_EMBEDDED
                ? "Path classes = Path.of("
                        + literal(classFolder.toAbsolutePath().toString()) + ");"
                : embedded(classes);
        return TEMPLATE.formatted(
                CLASS_NAME,
                pipelineOf(
                        machine == null
                                ? OwnEngine.register(
                                        replay.options().translation().toOptions())
                                : machine),
                declaration.indent(8).stripTrailing(),
                choiceOf(
                                reproducer.pair().suspect() instanceof HostJvm jvm
                                        ? jvm
                                        : replay.options().host())
                        + machinesOf(replay.options().machines())
                        + (input == null
                                ? ""
                                : ".withInput(Path.of("
                                        + literal(input.toAbsolutePath().toString()) + "))"),
                literals(Stream.concat(Stream.of(replay.main().className()), replay.main().arguments().stream())));
    }

    private static String pipelineOf(OwnEngine machine) {
        String level = "TranslationOptions.at(Level." + machine.pipeline().level() + ")";
        if (machine.hasStandardPasses()) {
            return level;
        }
        return level + "\n                .withPasses(PassCatalog.withPlugins(getClass().getClassLoader())"
                + "\n                        .select(List.of(" + literals(machine.passNames().stream()) + ")))";
    }

    private static String choiceOf(@Nullable HostJvm host) {
        if (host == null) {
            return ".withoutJava()";
        } else if (host.equals(HostJvm.current())) {
            return "";
        }
        return ".withJava(Path.of(" + literal(host.java().toAbsolutePath().toString()) + ")"
                + host.options().stream().map(option -> ", " + literal(option)).collect(Collectors.joining()) + ")";
    }

    private static String machinesOf(List<Machine> machines) {
        return machines.isEmpty()
                ? ""
                : ".withMachines(" + literals(machines.stream().map(Machine::name)) + ")";
    }

    private static String embedded(ClassFiles classes) {
        List<String> lines = new ArrayList<>(List.of("Map<String, byte[]> classes = new HashMap<>();"));
        for (String name : classes.names()) {
            lines.add("classes.put(" + literal(name) + ", Base64.getMimeDecoder().decode(\"\"\"");
            lines.add(Base64.getMimeEncoder()
                            .encodeToString(classes.get(name))
                            .indent(8)
                            .stripTrailing() + "\"\"\"));");
        }
        return String.join("\n", lines);
    }

    private static String literals(Stream<String> texts) {
        return texts.map(TestSource::literal).collect(Collectors.joining(", "));
    }

    private static String literal(String text) {
        StringBuilder literal = new StringBuilder();
        Printer.appendString(literal, text);
        return literal.toString();
    }
}
