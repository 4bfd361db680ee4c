package dev.unstack.conformance;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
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

    private static Stream<DynamicNode> workloads(String... names) {
        return Stream.of(names)
                .map(name -> Guests.matchesJava(classes + File.pathSeparator + LIBRARIES + "/*", name, "1"));
    }
}
