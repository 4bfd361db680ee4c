package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The standard streams and signals of a command that has a process of its own. */
@EnabledOnOs(OS.LINUX)
@Timeout(240)
class CommandStreamsTest {
    @TempDir
    Path folder;

    @Test
    void inputFromAFileReachesTheProgramAsAFile() throws Exception {
        Path source = withMain("""
                var input = new java.io.FileInputStream(java.io.FileDescriptor.in);
                System.exit((int) input.getChannel().size());""");

        Outcome outcome = outcomeOf(start("1234567", "compare", source));

        assertThat(outcome.out()).startsWith("agree").contains("exit status 7");
    }

    @Test
    @Tag("slow")
    void reduceKeepsTheInputThatTheDifferenceNeeds() throws Exception {
        Path source = withMain("if (System.in.read() == 'x') System.out.println(System.getProperty(\"there\"));");
        Path findings = folder.resolve("findings");

        Outcome outcome = outcomeOf(start("x", "reduce", "--host-option=-Dthere=yes", "--out", findings, source));

        assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
        assertThat(Guests.filesIn(findings, "input.txt").get(0)).hasContent("x");
    }

    @Test
    void aSignalEndsTheCommandAndItsRunsWithoutAWord() throws Exception {
        Process command = start("", "compare", withMain("Thread.sleep(600_000);"));
        while (command.descendants().count() == 0) {
            Thread.sleep(20);
        }
        List<ProcessHandle> runs = command.descendants().toList();

        command.toHandle().destroy();

        assertThat(outcomeOf(command)).isEqualTo(new Outcome(143, "", ""));
        for (ProcessHandle run : runs) {
            assertThat(run.onExit().get().isAlive()).isFalse();
        }
    }

    private Path withMain(String statements) throws IOException {
        return Files.writeString(
                folder.resolve("Sample.java"),
                "class Sample { public static void main(String[] args) throws Exception {" + statements + "}}");
    }

    private Process start(String input, Object... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        for (Object word : words) {
            command.add(word.toString());
        }
        return new ProcessBuilder(command)
                .redirectInput(Files.writeString(folder.resolve("in"), input).toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile())
                .start();
    }

    private Outcome outcomeOf(Process command) throws IOException, InterruptedException {
        try {
            int status = command.waitFor();
            return new Outcome(
                    status, Files.readString(folder.resolve("out")), Files.readString(folder.resolve("err")));
        } finally {
            command.destroy();
        }
    }
}
