package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.fuzz.Plan;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.generate.Feature;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "generate", description = "Write the programs of fuzz to a jar or a folder, for another harness.")
final class GenerateCommand extends UnstackCommand {
    /** The same for every entry, so that the same seed gives the same jar. */
    private static final LocalDateTime ENTRY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    @Option(
            names = "--out",
            paramLabel = "PATH",
            order = 1,
            description = "A file whose name ends in .jar, or a folder that is new or empty.")
    private @Nullable Path out;

    @Option(
            names = "--seed",
            paramLabel = "N",
            order = 2,
            description = "The same seed gives the same programs. Default: a fresh one, which is printed.")
    private long seed = ThreadLocalRandom.current().nextLong(1L << 48);

    @Option(names = "--count", paramLabel = "N", order = 3, description = "How many programs. Default: 100.")
    private int count = 100;

    @Option(names = "--features", order = 34, description = "List the features, and write nothing.")
    private boolean listsFeatures;

    @Mixin
    private GeneratorArguments generator = new GeneratorArguments();

    @Override
    boolean takesProgram() {
        return false;
    }

    @Override
    int execute() throws IOException {
        GeneratorOptions options = generator.options();
        if (listsFeatures) {
            for (Feature feature : Feature.values()) {
                out().println(feature);
            }
            return ExitStatus.DONE;
        } else if (out == null) {
            throw new BadInputException("generate needs --out, with a jar or a folder to write");
        } else if (count < 1) {
            throw new BadInputException("--count must be at least 1, not " + count);
        }
        try (Interruption interruption = Interruption.ofThisThread()) {
            write(out, options);
            interruption.requireNone();
        }
        String programs = count == 1 ? "p1.Main" : count + " programs, p1.Main to p" + count + ".Main,";
        out().println("seed " + seed + ": wrote " + programs + " to " + out);
        return ExitStatus.DONE;
    }

    /** Works beside the target, which appears whole or not at all. */
    private void write(Path given, GeneratorOptions options) throws IOException {
        boolean isJar = given.toString().endsWith(".jar");
        Path target = Files.exists(given)
                ? given.toRealPath()
                : given.toAbsolutePath().normalize();
        if (Files.exists(target)
                && !(isJar
                        ? Files.isRegularFile(target)
                        : Files.isDirectory(target) && PathUtils.isEmptyDirectory(target))) {
            throw new BadInputException(given + ": is in the way; give a jar, or a folder that is new or empty");
        }
        Path parent = Objects.requireNonNull(target.getParent());
        Files.createDirectories(parent);
        Path scratch = Files.createTempDirectory(parent, ".generate");
        try {
            Path part = scratch.resolve("part");
            if (isJar) {
                writeJar(part, options);
            } else {
                forEachProgram(options, program -> new ClassFiles(program.classes()).writeTo(part));
            }
            if (Files.isDirectory(target)) {
                // The folder itself stays, since it may be someone's working folder.
                for (int number = 1; number <= count; number++) {
                    Files.move(part.resolve("p" + number), target.resolve("p" + number));
                }
            } else {
                Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    private void writeJar(Path file, GeneratorOptions options) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            forEachProgram(options, program -> {
                for (Map.Entry<String, byte[]> each : program.classes().entrySet()) {
                    ZipEntry entry = new ZipEntry(each.getKey() + ".class");
                    entry.setTimeLocal(ENTRY_TIME);
                    jar.putNextEntry(entry);
                    jar.write(each.getValue());
                }
            });
        }
    }

    /** They are numbered as in the campaign of the same seed. */
    private void forEachProgram(GeneratorOptions options, IOConsumer<GeneratedProgram> action) throws IOException {
        Plan plan = new Plan(seed, count, Duration.ZERO, Shard.ALL);
        for (int n = 0; n < count; n++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("interrupted");
            }
            action.accept(GeneratedProgram.of(plan.seedOf(n), options.inPackage("p" + (n + 1))));
        }
    }
}
