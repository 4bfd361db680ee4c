package dev.unstack.verifier.grade;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;

/**
 * A written program, compiled once for all submissions. Its paths are text, so that it can travel as JSON.
 *
 * @param source the file as the teacher gave it
 * @param folder where its class files are
 */
record Exercise(String source, String folder, String mainClass) {
    private static final String MAIN_DESCRIPTOR = "([Ljava/lang/String;)V";

    /** Compiles a program into a folder. */
    static Exercise compile(Path source, Stage stage, Path folder) throws IOException {
        String stem = PathUtils.getBaseName(source);
        if (!Files.exists(source)) {
            throw new BadInputException(source + ": no such file");
        }
        try (Classes classes =
                Classes.open(stage == Stage.FRONT_END ? source.resolveSibling(stem + ".java") : source)) {
            List<String> mains = classes.names().stream()
                    .filter(name -> classes.get(name).method("main", MAIN_DESCRIPTOR) != null)
                    .toList();
            if (mains.isEmpty()) {
                throw new BadInputException(source + ": no class has a main method");
            }
            String main = mains.stream()
                    .filter(name -> ("/" + name).endsWith("/" + stem))
                    .findFirst()
                    .orElse(mains.get(0));
            filesOf(classes).writeTo(folder);
            return new Exercise(source.toAbsolutePath().toString(), folder.toString(), main.replace('/', '.'));
        }
    }

    static ClassFiles filesOf(Classes classes) {
        return new ClassFiles(classes.names().stream()
                .collect(
                        Collectors.toMap(name -> name, name -> classes.get(name).bytes())));
    }

    String name() {
        return Path.of(source).getFileName().toString();
    }

    Specimen specimen() {
        try (Classes classes = Classes.open(Path.of(folder))) {
            return new Specimen(filesOf(classes), mainClass, this::runnerOf, method -> true);
        }
    }

    /** Runs these classes, or others in their place. */
    Runner runnerOf(ClassFiles classes) {
        return InProcess.of(classes, new Entry.Main(mainClass, List.of()));
    }
}
