package dev.unstack.conformance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: launcher options, the system class loader, the heap and the end. */
class ProcessesTest {
    private static final Path SOURCES = Path.of("src/processes");
    private static final List<Mode> MODES = List.of(Mode.STACK, Mode.REGISTER_O2, Mode.COMPILED);

    @TempDir
    static Path folder;

    private static String jar;

    @BeforeAll
    static void build() throws IOException {
        Path classes = folder.resolve("classes");
        Guests.compile(SOURCES, classes);
        Path manifest = Files.writeString(
                folder.resolve("manifest"), "Main-Class: app.Surroundings\nImplementation-Version: 4.2\n");
        jar = folder.resolve("the app.jar").toString();
        Guests.tool(
                "jar",
                "cfm",
                jar,
                manifest.toString(),
                "-C",
                classes.toString(),
                ".",
                "-C",
                SOURCES.toString(),
                "META-INF",
                "-C",
                SOURCES.toString(),
                "app/messages.properties");
    }

    @TestFactory
    DynamicNode surroundings() {
        return Guests.matchesJavaAsProcess(MODES, "-ea", "-Dcolour=dark blue", "-jar", jar, "one", "-two");
    }

    @TestFactory
    DynamicNode theHostEndsTheProgram(@TempDir Path classes) {
        Guests.tool("javac", "-d", classes.toString(), "src/programs/ThreadsEndTheProgram.java");
        return Guests.matchesJavaAsProcess(List.of(Mode.STACK), "-cp", classes.toString(), "ThreadsEndTheProgram");
    }

    /** It sets up the JDK's loggers, which a VM inside this process would share with the next. */
    @TestFactory
    DynamicNode theJdkReadsTheGuestsStack() {
        return Guests.matchesJavaAsProcess(MODES, "-cp", jar, "StackIsReadByAnyRoute");
    }

    @TestFactory
    DynamicNode exhaustion() {
        return Guests.matchesJavaAsProcess(MODES, "-Xmx64m", "-Xss16m", "-cp", jar, "app.Exhaustion");
    }
}
