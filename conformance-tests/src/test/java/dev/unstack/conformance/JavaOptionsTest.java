package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

/** What the manual of {@code java} and the JAR specification promise holds for {@code unstack run}. */
class JavaOptionsTest {
    @TempDir
    static Path classes;

    @TempDir
    Path folder;

    @BeforeAll
    static void build() throws IOException {
        Guests.compile(Path.of("src/launching"), classes);
    }

    @Test
    void variablesHoldOptions() {
        Map<String, String> variables = Map.of(
                "JAVA_TOOL_OPTIONS", "-ea -XX:+UseParallelGC", "JDK_JAVA_OPTIONS", "-Xss256m -cp '" + classes + "'");
        assertMatchesJavaWith(variables, "Asserts");
    }

    @Test
    void assertionsAreChosenInEveryLoader() {
        assertMatchesJava("-esa", "-ea:...", "-da:ShowsAssertions$Other", "-cp", classes, "ShowsAssertions");
    }

    @Test
    void aJvmThatCannotStartIsBadUsage() {
        Outcome outcome = Guests.asProcess(Mode.STACK, List.of("-Xmx1k", "Main"));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("java does not start with -Xmx1k");
    }

    @Test
    void aSealedPackageTakesNoClassFromElsewhere() throws IOException {
        Path jar = jarOfFirst("Sealed: true\n");
        assertMatchesJava("-cp", jar + File.pathSeparator + classes, "parcel.First");
    }

    @Test
    @Tag("slow")
    void aSignedPackageTakesNoClassFromOthers() throws Exception {
        Path jar = jarOfFirst("");
        String store = " -keystore keys -storepass secret ";
        runTool("keytool -genkeypair -keyalg EC -dname CN=Tester -alias tester" + store);
        runTool("jarsigner" + store + jar.getFileName() + " tester");
        assertMatchesJava("-cp", jar + File.pathSeparator + classes, "parcel.First");
    }

    @Test
    @Tag("slow")
    void aLoaderThatTheCompilerKeepsToItselfSeesTheClassPath() {
        assertMatchesJava("-cp", classes, "RunsAProcessor", classes);
    }

    @Test
    @Tag("slow")
    void aScriptUsesExportedInternals() throws IOException {
        Path script = Files.writeString(folder.resolve("script"), """
                #!/usr/bin/env -S java --source 17
                class Script {
                    public static void main(String[] arguments) {
                        System.out.println(new Throwable().getStackTrace()[0].getLineNumber() + arguments[0]);
                    }
                }
                """);
        assertMatchesJava("--source", "17", script, "-x");
        Path source = Files.writeString(folder.resolve("Inside.java"), """
                class Inside {
                    public static void main(String[] arguments) {
                        System.out.println(jdk.internal.misc.VM.isBooted());
                    }
                }
                """);
        assertMatchesJava("--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED", source);
    }

    @Test
    @EnabledForJreRange(minVersion = 22)
    void aProgramInSourceSpansFiles() throws IOException {
        Path app = Files.createDirectories(folder.resolve("app"));
        Files.writeString(app.resolve("Used.java"), "package app; class Used {}");
        Files.writeString(app.resolve("Named.java"), "package app; class Named extends Used {}");
        Files.writeString(app.resolve("Unused.java"), "does not compile");
        Files.writeString(app.resolve("note.txt"), "a note");
        Path main = Files.writeString(app.resolve("Main.java"), """
                package app;
                public class Main {
                    public static void main(String[] arguments) throws Exception {
                        System.out.println(new Used().getClass() + " " + Class.forName("app.Named"));
                        Main.class.getResourceAsStream("note.txt").transferTo(System.out);
                        System.out.println(Main.class.getModule().getName());
                    }
                }
                """);
        assertMatchesJava(main);
        Files.writeString(folder.resolve("module-info.java"), "module application {}");
        assertMatchesJava(main);
    }

    private Path jarOfFirst(String manifest) throws IOException {
        Path jar = folder.resolve("first.jar");
        Path text = Files.writeString(folder.resolve("manifest"), manifest);
        Guests.tool("jar", "cfm", jar.toString(), text.toString(), "-C", classes.toString(), "parcel/First.class");
        return jar;
    }

    private void runTool(String command) throws IOException, InterruptedException {
        String[] words = command.split(" +");
        words[0] = Path.of(System.getProperty("java.home"), "bin", words[0]).toString();
        Process tool = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(tool.waitFor()).as(command).isZero();
    }

    private static void assertMatchesJava(Object... words) {
        assertMatchesJavaWith(Map.of(), words);
    }

    private static void assertMatchesJavaWith(Map<String, String> variables, Object... words) {
        List<String> command = List.of(words).stream().map(String::valueOf).toList();
        Outcome expected = Guests.onJava(command, variables);
        assertThat(expected.status()).as(expected.err()).isZero();
        Guests.asProcess(Mode.REGISTER_O2, command, variables).assertSameAs(expected);
    }
}
