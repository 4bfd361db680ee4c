package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.unstack.translator.classfile.BadInputException;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes reports, whole or not at all: a failure leaves an earlier file of the same name as it was. */
final class OutputFile {

    /** Text that is made as it is written. */
    interface Content {
        void writeTo(Writer writer) throws IOException;
    }

    private OutputFile() {}

    /** Refuses, before any long work, files that could not be written after it. Null stands for no file. */
    static void checkWritable(@Nullable Path... files) {
        for (Path file : files) {
            if (file == null) {
                continue;
            }
            Path folder = file.toAbsolutePath().getParent();
            if (folder == null || Files.isDirectory(file)) {
                throw new BadInputException(file + ": is a folder");
            } else if (!Files.isDirectory(folder)) {
                throw new BadInputException(file + ": cannot be written: there is no folder " + folder);
            } else if (!Files.isWritable(Files.exists(file) ? file : folder)) {
                throw new BadInputException(file + ": cannot be written: permission denied");
            } else if (file.toString().matches(".*\\.(java|class|jar|ir)")) {
                throw new BadInputException(file + ": this names a program, and a report would overwrite it");
            }
        }
    }

    /** Whether two paths lead to one file, or will once it is written. A device can take any number of reports. */
    static boolean collide(Path report, Path other) throws IOException {
        if (Files.exists(report)) {
            return Files.isRegularFile(report)
                    && !report.startsWith("/dev")
                    && Files.exists(other)
                    && Files.isSameFile(report, other);
        }
        Path folder = report.toAbsolutePath().getParent();
        Path otherFolder = other.toAbsolutePath().getParent();
        return Objects.equals(report.getFileName(), other.getFileName())
                && otherFolder != null
                && Files.exists(otherFolder)
                && Files.isSameFile(folder, otherFolder);
    }

    static void writeJson(Path file, JsonObject report) throws IOException {
        write(
                file,
                new GsonBuilder()
                                .setPrettyPrinting()
                                .disableHtmlEscaping()
                                .create()
                                .toJson(report) + "\n");
    }

    static void write(Path file, String text) throws IOException {
        write(file, writer -> writer.write(text));
    }

    static void write(Path file, Content content) throws IOException {
        if (Files.exists(file) && (!Files.isRegularFile(file) || file.startsWith("/dev"))) {
            // A pipe or a device, such as /dev/stdout, cannot be replaced.
            fill(file, content, StandardOpenOption.APPEND);
            return;
        }
        Path target = Files.exists(file) ? file.toRealPath() : file;
        Path part = target.resolveSibling("." + ProcessHandle.current().pid() + "-"
                + Thread.currentThread().hashCode() + ".part");
        try {
            fill(part, content);
            Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be written: " + describe(e), e);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static void fill(Path file, Content content, StandardOpenOption... options) throws IOException {
        try (Writer writer = new OutputStreamWriter(Files.newOutputStream(file, options), UTF_8)) {
            content.writeTo(writer);
        }
    }

    /** The JDK leaves the cause of the commonest failures to the exception's type. */
    static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + ": no such file";
        } else if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        return String.valueOf(failure.getMessage());
    }
}
