package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuiteTest {
    @TempDir
    Path folder;

    private Path suite(String text) throws IOException {
        return Files.writeString(folder.resolve("suite.txt"), text);
    }

    private static String quoted(Object path) {
        return "'" + path.toString().replace("\\", "\\\\") + "'";
    }

    private static JsonObject read(Path json) throws IOException {
        return JsonParser.parseString(Files.readString(json)).getAsJsonObject();
    }

    /** By javap, compute has 12 bytecodes in one block, of which registers need 3. */
    @Test
    void aProgramThatCannotRunCostsOnlyItsOwnRow() throws IOException {
        Path file = suite("\uFEFF# two programs\r\n\r\n=<b>: -jar absent.jar\r\nsum: --within Arithmetic.compute "
                + quoted(Samples.ARITHMETIC) + " # remark\r\n");
        Path json = folder.resolve("out.json");
        Path csv = folder.resolve("out.csv");
        Path html = folder.resolve("out.html");

        Invocation result = Invocation.of(
                "compare",
                "--no-host",
                "--by-opcode",
                "--sequences",
                2,
                "--suite",
                file,
                "--json",
                json,
                "--csv",
                csv,
                "--html",
                html);

        assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(result.err()).contains("[1/2] =<b>: ", "line 3: absent.jar", "[2/2] sum: agree");
        assertThat(result.out())
                .containsPattern("sum +agree +12 +3 +-75.0%")
                .containsPattern("\nmean +-75.0%")
                .contains("1 of 2 programs", "Not counted: ");
        assertThat(Files.readString(csv)).contains("program,'=<b>,inconclusive,0,", "program,sum,agree,1,O1,bytes,12,");
        assertThat(Files.readString(html))
                .contains("=&lt;b>", "<td>-75.0%</td>", "Not counted: ")
                .doesNotContain("<b>");
        JsonObject sum = read(json).getAsJsonArray("programs").get(1).getAsJsonObject();
        assertThat(sum.getAsJsonObject("byOpcode").get("register")).hasToString("{\"iadd\":1,\"imul\":1,\"return\":1}");
        assertThat(sum.getAsJsonObject("bySequence").get("register"))
                .hasToString("{\"iadd imul\":1,\"imul return\":1}");
        assertThat(sum.getAsJsonObject("bySequence").getAsJsonObject("stack").size())
                .isEqualTo(11);
        assertThat(sum.getAsJsonObject("provenance").keySet())
                .contains("version", "command", "suiteLine", "jdk", "classPath", "arguments", "javaOptions");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Main                | expected NAME: PROGRAM
        -cp a:b Main        | expected NAME: PROGRAM
        first: Other        | already has the name first
        second:             | expected a program
        second: --typo Main | --typo
        second: -O2 Main    | the same for the whole suite
        """)
    void aBadLineIsRefusedByItsNumberBeforeAnythingRuns(String line, String cause) throws IOException {
        Invocation result = Invocation.of("compare", "--suite", suite("first: Main\n\n" + line));

        assertThat(result.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(result.err()).contains("line 3: ", cause).doesNotContain("[1/");
    }

    @Test
    void aReportCannotReplaceTheSuiteOrAProgramsInput() throws IOException {
        Path input = Files.writeString(folder.resolve("input.csv"), "kept");
        Path file = suite("first: Main " + quoted(input));

        for (Path taken : List.of(file, input)) {
            assertThat(Invocation.of("compare", "--suite", file, "--csv", taken).err())
                    .contains("also uses this file");
        }
        assertThat(input).hasContent("kept");
    }

    @Test
    void theShardsCoverTheSuiteOnce() throws IOException {
        Path file = suite("a: -jar no.jar\nb: -jar no.jar\nc: -jar no.jar\n");
        Path json = folder.resolve("out.json");
        List<String> names = new ArrayList<>();
        for (int shard = 1; shard <= 4; shard++) {
            Invocation.of("compare", "--suite", file, "--shard", shard + "/4", "--json", json);
            read(json)
                    .getAsJsonArray("programs")
                    .forEach(program ->
                            names.add(program.getAsJsonObject().get("name").getAsString()));
        }
        assertThat(names).containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    @Tag("slow")
    void aProgramThatHangsCostsOnlyItsOwnRow() throws IOException {
        Path hangs = Samples.withMain(folder, "Thread.sleep(600_000);");
        Invocation result = Invocation.of(
                "compare",
                "--suite",
                suite("hangs: --timeout 1 " + quoted(hangs) + "\nsum: " + quoted(Samples.ARITHMETIC)));

        assertThat(result.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
        assertThat(result.out()).containsPattern("hangs +inconclusive\n").containsPattern("\nmean +-50.0%");
    }

    @Test
    void aRegionThatTheClassLacksIsRefused() {
        assertThat(Invocation.of("compare", "--within", "Arithmetic.absent", Samples.ARITHMETIC)
                        .err())
                .contains("has no such method");
    }
}
