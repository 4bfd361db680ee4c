package dev.unstack.verifier.report;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Program;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where figures came from: enough to take them again.
 *
 * @param version ours
 * @param command the words after {@code unstack}
 * @param suiteLine the words of the program's line, if it is one of a suite
 */
public record Provenance(
        String version, List<String> command, @Nullable List<String> suiteLine) {
    private static final Gson GSON = new Gson();

    /** What holds for the whole command. */
    JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("version", version);
        json.add("command", GSON.toJsonTree(command));
        if (suiteLine != null) {
            json.add("suiteLine", GSON.toJsonTree(suiteLine));
        }
        json.addProperty("workingDirectory", System.getProperty("user.dir"));
        JsonObject jdk = new JsonObject();
        jdk.addProperty("version", Runtime.version().toString());
        jdk.addProperty("vendor", System.getProperty("java.vendor"));
        jdk.addProperty("vm", System.getProperty("java.vm.name"));
        jdk.addProperty("home", System.getProperty("java.home"));
        json.add("jdk", jdk);
        json.addProperty("os", System.getProperty("os.name") + " " + System.getProperty("os.arch"));
        return json;
    }

    /** The same, and what the words came to once argument files, variables and wildcards were expanded. */
    JsonObject toJson(ComparedProgram comparison) {
        JsonObject json = toJson();
        Program program = comparison.program();
        json.addProperty("mainClass", program.mainClass());
        json.addProperty("mainModule", program.mainModule());
        json.addProperty("sourceFile", Objects.toString(program.sourceFile(), null));
        json.add("classPath", GSON.toJsonTree(classPathOf(program)));
        json.add("arguments", GSON.toJsonTree(program.arguments()));
        json.add("javaOptions", GSON.toJsonTree(program.javaOptions()));
        json.add(
                "passes",
                GSON.toJsonTree(
                        OwnEngine.register(comparison.options().translation().toOptions())
                                .passNames()));
        HostJvm host = comparison.options().host();
        if (host != null) {
            json.add("hostCommand", GSON.toJsonTree(host.command(List.of())));
        }
        return json;
    }

    /** A source file is compiled into a folder that is gone by the time that anyone reads this. */
    private static List<String> classPathOf(Program program) {
        boolean startsWithScratch = program.sourceFile() != null && program.mainModule() == null;
        return program.classPath().stream()
                .skip(startsWithScratch ? 1 : 0)
                .map(entry -> entry.toAbsolutePath().normalize().toString())
                .toList();
    }
}
