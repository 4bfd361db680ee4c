package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Small programs for the tests of the command line. */
final class Samples {
    static final Path ARITHMETIC = Path.of("../examples/Arithmetic.java");

    private Samples() {}

    /** Writes Sample.java, with these statements as its main method. */
    static Path withMain(Path folder, String statements) throws IOException {
        String text = "public class Sample { public static void main(String[] args) throws Exception {\n" + statements
                + "\n}}";
        return Files.writeString(folder.resolve("Sample.java"), text);
    }

    static byte[] arithmeticClass() {
        return SourceCompiler.compile(ARITHMETIC, List.of()).read("Arithmetic");
    }

    static Path jar(Path file, Map<String, byte[]> entries) throws IOException {
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return file;
    }
}
