package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code compare} and {@code reduce} make of the files that a program changes. */
class FilesTest {
    private static final String OTHER_FLAVOUR = "--host-option=-Dflavour=other";
    private static final String FLAVOUR = "System.getProperty(\"flavour\", \"plain\")";
    private static final String PAY = """
            try (var ledger = new java.io.FileWriter(data.resolve("ledger").toFile(), true)) {
                ledger.write(Files.readString(data.resolve("inbox")));
            }
            Files.delete(data.resolve("inbox"));
            """;

    private Path folder;
    private Path data;

    @BeforeEach
    void makeFiles(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("ledger"), "opened\n");
        Files.writeString(data.resolve("inbox"), "paid\n");
    }

    private Path program(String body) throws IOException {
        return Files.writeString(folder.resolve("Clerk.java"), """
                import java.nio.file.*;
                public class Clerk {
                    public static void main(String[] arguments) throws Exception {
                        Path data = Path.of(arguments[0]);
                        %s
                    }
                }
                """.formatted(body));
    }

    private void assertPaidOnce() {
        assertThat(data.resolve("ledger")).hasContent("opened\npaid\n");
        assertThat(data.resolve("inbox")).doesNotExist();
    }

    @Test
    void compareLeavesTheFilesAsOneRunDoesAndListsThem() throws IOException {
        Path json = folder.resolve("report.json");

        Invocation compare = Invocation.of("compare", "--json", json, program(PAY), data);

        assertThat(compare.out()).startsWith("agree").contains("Files: 1 changed, 1 deleted");
        assertPaidOnce();
        JsonObject first = JsonParser.parseString(Files.readString(json))
                .getAsJsonObject()
                .getAsJsonArray("files")
                .get(0)
                .getAsJsonObject();
        assertThat(first.get("path").getAsString())
                .isEqualTo(data.resolve("inbox").toString());
        assertThat(first.get("change").getAsString()).isEqualTo("deleted");
    }

    @Test
    @Tag("slow")
    void theRunsForAReportChangeNothingMore() throws IOException {
        Invocation compare = Invocation.of(
                "compare", "--no-host", "--time", "--html", folder.resolve("report.html"), program(PAY), data);

        assertThat(compare.out()).startsWith("agree").contains("cannot be repeated in one VM");
        assertPaidOnce();
    }

    @Test
    @Tag("slow")
    void aFileThatDiffersIsADifferenceAndJavaHasTheLastWord() throws IOException {
        Path source = program("Files.writeString(data.resolve(\"answer\"), \"first\\n\" + " + FLAVOUR + ");");

        Invocation compare = Invocation.of("compare", OTHER_FLAVOUR, source, data);

        assertThat(compare.out()).startsWith("differ").contains(data.resolve("answer") + ", line 2");
        assertThat(data.resolve("answer")).hasContent("first\nother");
    }

    @Test
    @Tag("slow")
    void whatIsIgnoredIsIgnoredInFilesAndStillWritten() throws IOException {
        Path source = program("Files.writeString(data.resolve(\"answer\"), " + FLAVOUR + ");");

        Invocation compare = Invocation.of("compare", OTHER_FLAVOUR, "--ignore", "plain|other", source, data);

        assertThat(compare.out()).startsWith("agree");
        assertThat(data.resolve("answer")).hasContent("other");
    }

    @Test
    @Tag("slow")
    void aRunThatIsStoppedLeavesNothing() throws IOException {
        Path source = program(PAY + "while (data != null) {}");

        assertThat(Invocation.of("compare", "--max-steps", 100_000, source, data)
                        .status())
                .isEqualTo(3);
        assertThat(data.resolve("ledger")).hasContent("opened\n");
        assertThat(data.resolve("inbox")).exists();
    }

    @Test
    @Tag("slow")
    void aChildThatMissesTheViewGivesNoDifferenceAndTheFilesOfARealRun() throws IOException {
        Path source = program(PAY + """
                Process list = new ProcessBuilder("ls").directory(data.toFile()).start();
                Files.write(data.resolve("names"), list.getInputStream().readAllBytes());
                System.out.println(%s);
                """.formatted(FLAVOUR));

        Invocation compare = Invocation.of("compare", OTHER_FLAVOUR, source, data);

        assertThat(compare.out()).startsWith("inconclusive").contains("a child process");
        assertPaidOnce();
        assertThat(data.resolve("names")).hasContent("ledger\n");
    }

    @Test
    @Tag("slow")
    void reduceChangesNoFileAndItsVersionsStartNoProcess() throws IOException {
        Path source = program("""
                String name = "whole";
                if (arguments.length > 1) name = "damaged";
                new ProcessBuilder("touch", data.resolveSibling(name).toString()).start().waitFor();
                """ + PAY + "System.out.println(" + FLAVOUR + ");");

        Invocation reduce = Invocation.of("reduce", OTHER_FLAVOUR, "--out", folder.resolve("found"), source, data);

        assertThat(folder.resolve("damaged")).doesNotExist();
        assertThat(data.resolve("ledger")).hasContent("opened\n");
        assertThat(data.resolve("inbox")).exists();
        assertThat(reduce.status()).isEqualTo(1);
        assertThat(reduce.out()).contains("Saved in").doesNotContain("--unconfined");
    }
}
