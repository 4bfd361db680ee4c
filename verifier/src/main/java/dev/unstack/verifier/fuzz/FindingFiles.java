package dev.unstack.verifier.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.tool.Jars;
import dev.unstack.verifier.tool.ShellTool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the files of one finding. That of a tool needs nothing of ours to be read or replayed. */
final class FindingFiles {
    private static final String INPUT = "input.txt";
    private static final String JAR = "in.jar";
    private static final int FORMAT = 1;

    private final Path folder;
    private final Reproducer reproducer;
    private final Replay replay;
    private final Map<String, Path> resources;
    private final @Nullable Path input;

    /** The resources are given by their names on the class path. */
    FindingFiles(Path folder, Reproducer reproducer, Replay replay, Map<String, Path> resources, @Nullable Path input) {
        this.folder = folder;
        this.reproducer = reproducer;
        this.replay = replay;
        this.resources = resources;
        this.input = input;
    }

    /** Writes all but the JUnit test. A generated program has a seed and a fault. */
    void write(@Nullable Long seed, @Nullable Fault fault) throws IOException {
        if (input != null) {
            Files.copy(input, folder.resolve(INPUT));
        }
        Map<String, byte[]> files = Jars.filesOf(reproducer.classes());
        for (Map.Entry<String, Path> resource : resources.entrySet()) {
            files.put(resource.getKey(), Files.readAllBytes(resource.getValue()));
        }
        writeFolder(FindingFolder.CLASSES, files);
        write("listing.txt", Listing.of(reproducer.classes()));

        String compare = commandOf(replay.compare(reproducer.pair()));
        List<String> readme = new ArrayList<>(reproducer.lines());
        ShellTool tool = replay.tool();
        if (tool == null) {
            writeScript(List.of("exec \"${UNSTACK:-unstack}\" " + compare));
            if (reproducer.pair().suspect() instanceof HostJvm) {
                readme.addAll(List.of("", "Without Unstack, in this folder:"));
                replay.options()
                        .hosts()
                        .forEach(jvm -> readme.add("  " + commandOf(replay.java(jvm, FindingFolder.CLASSES))));
            }
        } else {
            Jars.write(files, folder.resolve(JAR));
            readme.addAll(writeToolsPart(tool));
        }
        readme.addAll(List.of("", "Replay, in this folder:", "  unstack " + compare));
        if (seed != null) {
            readme.addAll(List.of("Generate it again, from its seed:", "  unstack " + Replay.quote(replay.fuzz(seed))));
        }
        write("README.txt", readme);
        writeJson(seed, fault);
    }

    /** Returns what the README says of it. */
    private List<String> writeToolsPart(ShellTool tool) throws IOException {
        String before = commandOf(replay.java(FindingFolder.CLASSES));
        String after = commandOf(replay.java(FindingFolder.AFTER));
        String rewrite = tool.line(Path.of(JAR), Path.of("out.jar"));
        if (reproducer.after().isEmpty()) {
            writeScript(List.of(rewrite));
            return List.of(
                    "",
                    "Without Unstack, in this folder. java runs the program, and the tool fails on it:",
                    "  " + before,
                    "  " + rewrite);
        }
        writeFolder(FindingFolder.AFTER, reproducer.after());
        write("listing-after.txt", Listing.of(Jars.classesAmong(reproducer.after())));
        writeScript(List.of(
                "before=$(" + before + " 2>&1; echo \"exit status $?\")",
                "after=$(" + after + " 2>&1; echo \"exit status $?\")",
                "printf 'before:\\n%s\\n\\nafter:\\n%s\\n' \"$before\" \"$after\"",
                "[ \"$before\" = \"$after\" ]"));
        return List.of(
                "",
                "Without Unstack, in this folder:",
                "  " + before,
                "  " + after,
                "in.jar holds classes/, and after/ holds what this makes of it:",
                "  " + rewrite);
    }

    private String commandOf(List<String> words) {
        return Replay.quote(words) + (input == null ? "" : " < " + INPUT);
    }

    /** The test names the folder where the finding will lie. */
    void writeTest(Path target) throws IOException {
        if (replay.tool() == null) {
            String test = TestSource.of(
                    reproducer,
                    replay,
                    target.resolve(FindingFolder.CLASSES),
                    !resources.isEmpty(),
                    input == null ? null : target.resolve(INPUT));
            write(TestSource.CLASS_NAME + ".java", test.lines().toList());
        }
    }

    private void writeFolder(String name, Map<String, byte[]> files) throws IOException {
        Path top = folder.resolve(name).normalize();
        for (Map.Entry<String, byte[]> each : files.entrySet()) {
            Path file = top.resolve(each.getKey()).normalize();
            if (!file.startsWith(top)) {
                throw new IOException("the name " + each.getKey() + " leads out of " + top);
            }
            Files.createDirectories(file.getParent());
            Files.write(file, each.getValue());
        }
    }

    private void writeScript(List<String> commands) throws IOException {
        List<String> lines = new ArrayList<>(List.of("#!/bin/sh", "cd \"$(dirname \"$0\")\" || exit 2"));
        lines.addAll(commands);
        write("replay.sh", lines);
        folder.resolve("replay.sh").toFile().setExecutable(true, false);
    }

    private void writeJson(@Nullable Long seed, @Nullable Fault fault) throws IOException {
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        DifferingPair pair = reproducer.pair();
        OwnEngine machine = pair.translating();
        JsonObject json = new JsonObject();
        json.addProperty("format", FORMAT);
        // A string, since many readers of JSON would round a number of 64 bits.
        json.addProperty("seed", seed == null ? null : seed.toString());
        json.addProperty("title", reproducer.title());
        json.addProperty("kind", reproducer.symptom().kind().toString());
        json.addProperty("mainClass", replay.main().className());
        json.addProperty("reference", pair.reference().name());
        json.addProperty("suspect", pair.suspect().name());
        json.addProperty("tool", replay.tool() == null ? null : replay.tool().command());
        json.add("passes", gson.toJsonTree(machine == null ? null : machine.passNames()));
        json.addProperty("bytecodesBefore", reproducer.originalSize());
        json.addProperty("bytecodesAfter", reproducer.classes().instructionCount());
        json.add("replay", gson.toJsonTree(replay.compare(pair)));
        json.add("fault", gson.toJsonTree(fault));
        json.add("diagnosis", gson.toJsonTree(reproducer.diagnosis()));
        write(FindingFolder.DESCRIPTION, List.of(gson.toJson(json)));
    }

    /** A program's text may hold half of a surrogate pair, which {@code Files.write} of lines would refuse. */
    private void write(String name, List<String> lines) throws IOException {
        Files.write(folder.resolve(name), (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }
}
