package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Real libraries, from Maven, do in every mode what they do on the real JVM. */
class LibrariesTest {
    private static final String LIBRARIES = "target/workload-libraries";

    @TempDir
    static Path classes;

    @BeforeAll
    static void build() throws IOException {
        String jars = Guests.filesIn(Path.of(LIBRARIES), ".jar").stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Guests.compile(Path.of("src/workloads"), classes, "-cp", jars);
    }

    @TestFactory
    Stream<DynamicNode> quick() {
        return workloads("GsonBinding", "LuaScript", "XzRoundTrip");
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicNode> slow() {
        return workloads("EcjCompile", "H2Queries", "MathSolvers", "RhinoScript", "SciMarkKernels");
    }

    @Tag("slow")
    @Test
    void theReportOnTheEclipseCompilerStaysSmall(@TempDir Path folder) throws IOException {
        Path report = folder.resolve("report.html");
        String classPath = classes + File.pathSeparator + LIBRARIES + "/*";
        List<String> words =
                List.of("compare", "--passes=inline", "--html", report.toString(), "-cp", classPath, "EcjCompile", "1");
        var quiet = new PrintStream(OutputStream.nullOutputStream());

        assertThat(Main.execute(words, InputStream.nullInputStream(), quiet, System.err))
                .isZero();
        assertThat(Files.size(report)).isLessThan(10_000_000);
        assertThat(Files.readString(report).contains("they ran least"))
                .as("it says what it left out")
                .isTrue();
    }

    private static Stream<DynamicNode> workloads(String... names) {
        return Stream.of(names)
                .map(name -> Guests.matchesJava(classes + File.pathSeparator + LIBRARIES + "/*", name, "1"));
    }
}
