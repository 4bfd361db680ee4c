package dev.unstack.verifier;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link Guest#compare} on a program whose whole result is a file. */
class GuestFilesTest {
    private static Classes classes;

    /** Multiplies by 3 whatever the program says, if it is to, and logs the methods that it sees. */
    private record Logging(String name, Path log, boolean miscompiles) implements Pass {
        @Override
        public boolean run(Function function, PassContext context) {
            try {
                Files.writeString(log, "seen\n", CREATE, APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            function.blocks().forEach(block -> {
                for (var instruction : block.instructions()) {
                    if (miscompiles && instruction.opcode() == Opcode.IMUL) {
                        instruction.setOperand(1, Literal.ofInt(3));
                    }
                }
            });
            return miscompiles;
        }
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Classes.open(Files.writeString(folder.resolve("Appends.java"), """
                class Appends {
                    public static void main(String[] args) throws Exception {
                        try (var out = new java.io.FileOutputStream(args[0], true)) {
                            out.write(new byte[] {0, (byte) (args.length * 7)});
                        }
                    }
                }
                """));
    }

    @AfterAll
    static void close() throws IOException {
        classes.close();
    }

    private static Comparison compare(Path folder, boolean miscompiles) {
        Pass pass = new Logging("logging", folder.resolve("log"), miscompiles);
        return Guest.of(classes, "Appends", folder.resolve("result").toString())
                .compare(TranslationOptions.at(Level.O1).withPasses(List.of(pass)));
    }

    @Test
    void theProgramWritesOnceAndWhatAPassWritesIsNotItsDoing(@TempDir Path folder) {
        assertThat(compare(folder, false).agrees()).isTrue();
        assertThat(folder.resolve("result")).hasBinaryContent(new byte[] {0, 7});
        assertThat(folder.resolve("log")).content().startsWith("seen");
    }

    @Test
    void aWrongByteInAFileIsFoundAndBlamed(@TempDir Path folder) {
        assertThat(compare(folder, true).difference())
                .contains("stack has \"07\" in file", "result, from byte 1", "has \"03\"", "At fault: pass logging");
        assertThat(folder.resolve("result")).hasBinaryContent(new byte[] {0, 7});
    }
}
