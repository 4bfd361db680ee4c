package dev.unstack.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs a copy of the launcher in a mock checkout, where java prints its arguments and Maven makes an empty jar. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path javaHome;

    private record Result(int status, List<String> javaArguments, String err) {
        List<String> jvmOptions() {
            return javaArguments.subList(0, javaArguments.indexOf("-jar"));
        }
    }

    @BeforeEach
    void mockACheckout() throws IOException {
        checkout = folder.toRealPath().resolve("my checkout");
        for (String module : List.of("translator", "regvm", "verifier")) {
            Files.createDirectories(checkout.resolve(module + "/src/main"));
            Files.createFile(checkout.resolve(module + "/pom.xml"));
        }
        Files.createFile(checkout.resolve("pom.xml"));
        Files.copy(Path.of("../unstack"), checkout.resolve("unstack"), StandardCopyOption.COPY_ATTRIBUTES);
        javaHome = folder.resolve("jdk");
        tool("java", "printf '%s\\n' \"$@\"");
        tool("mvn", "echo chatter; mkdir -p verifier/target/quick; : >verifier/target/quick/unstack.jar");
    }

    @Test
    void buildsOnceAndSaysSoOnStandardErrorAlone() throws Exception {
        Result first = launch(checkout.resolve("unstack"), "--version");
        assertThat(first.err()).contains("building");
        assertThat(first.javaArguments())
                .doesNotContain("chatter")
                .endsWith(
                        "-jar", checkout.resolve("verifier/target/unstack.jar").toString(), "--version");
        assertThat(launch(checkout.resolve("unstack"), "--version").err()).isEmpty();
    }

    @Test
    void buildsAgainWhenASourceIsNewer() throws Exception {
        launch(checkout.resolve("unstack"), "--version");
        Files.setLastModifiedTime(
                checkout.resolve("regvm/src/main"), FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(launch(checkout.resolve("unstack"), "--version").err()).contains("building");
    }

    @Test
    void aFailedBuildShowsItsLog() throws Exception {
        tool("mvn", "echo cannot find symbol; exit 1");
        Result result = launch(checkout.resolve("unstack"), "--version");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("cannot find symbol", "the build failed");
    }

    @Test
    void worksThroughASymbolicLinkAndKeepsArgumentsWhole() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/unstack"));
        assertThat(launch(link, "run", "Main", "two words", "*", "").javaArguments())
                .endsWith("run", "Main", "two words", "*", "");
    }

    @Test
    void passesOnTheJvmsOptionsButNotTheProgramsArguments() throws Exception {
        Result result = launch(
                checkout.resolve("unstack"),
                "run",
                "-Xmx512m",
                "-cp",
                "lib",
                "-Dtext=a $b",
                "-XX:CompileThreshold=3",
                "Main",
                "-Dmine");
        assertThat(result.jvmOptions())
                .contains("-Xmx512m", "-Dtext=a $b")
                .doesNotContain("-Dmine", "-XX:CompileThreshold=3");
    }

    @Test
    void aWrongJavaHomeIsNamed() throws Exception {
        Files.delete(javaHome.resolve("bin/java"));
        Result result = launch(checkout.resolve("unstack"), "--version");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("JAVA_HOME", javaHome.toString());
    }

    @Test
    void aJvmThatCannotStartIsBadUsage() throws Exception {
        tool("java", "case $* in *-Xmx1k*) echo Too small maximum heap; exit 1;; esac");
        Result result = launch(checkout.resolve("unstack"), "fuzz", "-Xmx1k");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("does not start with -Xmx1k", "Too small maximum heap");
    }

    @Test
    void aJdkThatIsTooOldIsNamed() throws Exception {
        tool("java", "echo UnsupportedClassVersionError; exit 1");
        Result result = launch(checkout.resolve("unstack"), "--version");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("JDK 17 or later", javaHome.toString());
    }

    @Test
    void aCampaignTakesTheCollectorThatIsNamed() throws Exception {
        assertThat(launch(checkout.resolve("unstack"), "fuzz", "-XX:+UseG1GC").jvmOptions())
                .filteredOn(option -> option.endsWith("GC"))
                .containsExactly("-XX:+UseG1GC");
    }

    private void tool(String name, String script) throws IOException {
        Path file = Files.createDirectories(javaHome.resolve("bin")).resolve(name);
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private Result launch(Path launcher, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        Path err = folder.resolve("err");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", javaHome.toString());
        builder.environment().merge("PATH", javaHome + "/bin", (path, tools) -> tools + ":" + path);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), out.lines().toList(), Files.readString(err));
    }
}
