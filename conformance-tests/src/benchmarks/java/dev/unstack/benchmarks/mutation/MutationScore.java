package dev.unstack.benchmarks.mutation;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.benchmarks.Markdown;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.cli.Main;
import dev.unstack.verifier.run.EngineJvm;
import dev.unstack.verifier.run.ScratchFolder;
import dev.unstack.verifier.tool.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Draws mutants of the optimiser at random, and gives each a campaign of {@code unstack fuzz} to itself. */
@Command(name = "bench mutants")
final class MutationScore implements Callable<Integer> {
    private static final Path JAR = Path.of("verifier/target/unstack.jar");

    /** The passes and what they reason with; not what only lists them, or judges whether a change pays. */
    private static final String MUTATED =
            "dev/unstack/translator/(pass|rewrite|memory|known|inline)/(?!Pass|StandardPasses|Profile|\\w*Policy).*";

    /** Real code, on which a survivor shows whether it makes the optimiser do anything else at all. */
    private static final String LIBRARY = "conformance-tests/target/workload-libraries/luaj-jse-3.0.1.jar";

    private static final long MINUTES_TO_SPARE = 3;

    @Option(names = "--mutants")
    private int sampleSize = 100;

    @Option(names = "--seed")
    private long seed = 1;

    @Option(names = "--minutes")
    private double minutes = 1;

    private enum Fate {
        WRONG_RESULT("Caught: a wrong result"),
        BROKEN("Caught: a crash, invalid IR or a hang"),
        OTHER_CODE("Survived; the library's code has another size"),
        SAME_CODE("Survived; the library's code has the same size");

        private final String heading;

        Fate(String heading) {
            this.heading = heading;
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new MutationScore()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        ClassFiles classes = Jars.classesAmong(Jars.read(JAR));
        List<Mutant> all = new ArrayList<>();
        classes.names().stream()
                .filter(name -> name.matches(MUTATED))
                .forEach(name -> all.addAll(Mutant.allOf(classes.get(name))));
        Collections.shuffle(all, new Random(seed));
        List<Mutant> sample = all.subList(0, Math.min(sampleSize, all.size()));

        JsonObject usualSizes;
        try (ScratchFolder unchanged = new ScratchFolder()) {
            usualSizes = sizes(unchanged.path());
            if (usualSizes == null || campaign(unchanged.path()) != null) {
                throw new IllegalStateException("the optimiser fails without any mutation");
            }
        }
        Map<Fate, Integer> counts = new EnumMap<>(Fate.class);
        for (Mutant mutant : sample) {
            try (ScratchFolder folder = new ScratchFolder()) {
                byte[] mutated = mutant.applyTo(classes.get(mutant.className()));
                new ClassFiles(Map.of(mutant.className(), mutated)).writeTo(folder.path());
                Fate fate = campaign(folder.path());
                if (fate == null) {
                    fate = usualSizes.equals(sizes(folder.path())) ? Fate.SAME_CODE : Fate.OTHER_CODE;
                }
                counts.merge(fate, 1, Integer::sum);
                System.err.println(mutant.place() + " " + mutant.change() + ": " + fate.heading);
            }
        }
        System.out.println(
                sample.size() + " of " + all.size() + " mutants, seed " + seed + ". " + Markdown.platform() + ".\n");
        System.out.print(Markdown.head(List.of("Fate", "Mutants")));
        for (Fate fate : Fate.values()) {
            System.out.print(Markdown.row(List.of(fate.heading, String.valueOf(counts.getOrDefault(fate, 0)))));
        }
        return 0;
    }

    /** Returns null if no program differs. */
    private @Nullable Fate campaign(Path mutated) throws IOException, InterruptedException {
        String findings = mutated.resolve("findings").toString();
        JsonObject report = reportOf(
                mutated,
                "fuzz",
                "--seed=" + seed,
                "--minutes=" + minutes,
                "--fail-fast",
                "--no-jit",
                "--out=" + findings);
        if (report != null && report.get("differ").getAsLong() == 0) {
            return null;
        }
        boolean changesResult = report != null
                && report.getAsJsonArray("findings").asList().stream()
                        .anyMatch(finding -> finding.getAsJsonObject()
                                .get("kind")
                                .getAsString()
                                .equals("changed"));
        return changesResult ? Fate.WRONG_RESULT : Fate.BROKEN;
    }

    private @Nullable JsonObject sizes(Path mutated) throws IOException, InterruptedException {
        JsonObject report = reportOf(mutated, "translate", "-O2", "--summary", LIBRARY);
        return report == null ? null : report.getAsJsonObject("machines");
    }

    /** Runs Unstack with the classes of a folder in place of its own. Returns null if it ends without a report. */
    private @Nullable JsonObject reportOf(Path mutated, String name, String... options)
            throws IOException, InterruptedException {
        Path report = mutated.resolve(name + ".json");
        List<String> command = EngineJvm.command(List.of("-Xmx2g"), mutated + File.pathSeparator + JAR, Main.class);
        command.addAll(List.of(name, "--json=" + report));
        command.addAll(List.of(options));
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        process.waitFor((long) minutes + MINUTES_TO_SPARE, TimeUnit.MINUTES);
        process.destroyForcibly().waitFor();
        return Files.exists(report)
                ? JsonParser.parseString(Files.readString(report)).getAsJsonObject()
                : null;
    }
}
