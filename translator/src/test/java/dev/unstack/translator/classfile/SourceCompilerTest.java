package dev.unstack.translator.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceCompilerTest {
    private static final String SOURCE = """
            package p;
            class Helper {}
            public class App {
                public static void main(String[] args) {
                    System.out.println("é");
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void findsTheMainClassAndKeepsLinesAndNames() throws IOException {
        CompiledSource compiled = compile(SOURCE.getBytes(UTF_8));
        assertThat(compiled.mainClass()).isEqualTo("p/App");
        Bytecode main = ClassFile.parse(compiled.read("p/App"))
                .method("main", "([Ljava/lang/String;)V")
                .requireCode();
        assertThat(main.lineAt(0)).isEqualTo(5);
        assertThat(main.localName(0, 0)).isEqualTo("args");
    }

    @Test
    void crlfAndAByteOrderMarkChangeNothing() throws IOException {
        byte[] clean = compile(SOURCE.getBytes(UTF_8)).read("p/App");
        assertThat(compile(("\uFEFF" + SOURCE.replace("\n", "\r\n")).getBytes(UTF_8))
                        .read("p/App"))
                .isEqualTo(clean);
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() {
        assertThatThrownBy(() -> compile(SOURCE.getBytes(StandardCharsets.UTF_16)))
                .hasMessageContainingAll("App.java", "not UTF-8");
    }

    @Test
    void anErrorIsReportedWithItsLine() {
        assertThatThrownBy(() -> compile("class App {\n int\n}".getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("App.java:2: ");
    }

    private CompiledSource compile(byte[] source) throws IOException {
        return SourceCompiler.compile(Files.write(folder.resolve("App.java"), source), List.of());
    }
}
