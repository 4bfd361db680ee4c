package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.verifier.faulty.Rewriter;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Shell;
import dev.unstack.verifier.tool.Jars;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Opcodes;

class OtherToolsTest {
    private static final String SHOP = """
            public class Shop {
                static class Unused { int size() { return 3; } }
                static int half(int price) { return price >> 1; }
                static void show(int value) { System.out.println(value); }
                public static void main(String[] arguments) {
                    new IllegalStateException("a trace").printStackTrace();
                    show(half(12));
                    show(half(-12));
                }
            }
            """;
    private static final String UNSIGNED = Rewriter.command(Opcodes.ISHR, Opcodes.IUSHR);

    private Path folder;
    private Path findings;
    private Path json;

    @BeforeEach
    void nameFiles(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("it's here"));
        findings = folder.resolve("found");
        json = folder.resolve("report.json");
    }

    private Path compile(String name, String source) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path file = Files.writeString(folder.resolve("Shop.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", classes.toString(), file.toString()))
                .isZero();
        return classes;
    }

    private JsonObject report() throws IOException {
        return JsonParser.parseString(Files.readString(json)).getAsJsonObject();
    }

    private List<JsonObject> listed(String key) throws IOException {
        return report().getAsJsonArray(key).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    private Invocation fuzz(String command, int seed, int count) {
        return Invocation.of(
                "fuzz", "--through", command, "--seed", seed, "--count", count, "--out", findings, "--json", json);
    }

    private static Outcome replay(Path finding) throws IOException {
        return Shell.run("UNSTACK=absent sh " + Shell.quote(finding.resolve("replay.sh")), Duration.ofMinutes(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            no-such-tool {in} {out}             # no-such-tool
            echo busy {in} {out}                # nothing written
            echo {in} > {out}                   # neither a jar nor a folder
            echo no licence {in} {out}; exit 3  # no licence
            mkdir {out}; : {in}                 # lacks the main class
            cp {in} out.jar                     # the command needs {in}
            """)
    void aCommandThatWorksOnNothingIsBadUsage(String command, String message) {
        Invocation refused = fuzz(command, 1, 1000);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
        assertThat(refused.out()).isEmpty();
    }

    @Test
    void aToolGetsTheClassesOfASourceFileAndNothingAroundIt(@TempDir Path kept) throws IOException {
        Path source = Files.writeString(folder.resolve("Shop.java"), SHOP);
        Path seen = kept.resolve("seen.jar");

        Invocation result = Invocation.of("compare", "--through", "cp {in} '" + seen + "' && cp {in} {out}", source);

        assertThat(result.out()).startsWith("agree");
        assertThat(Jars.read(seen)).containsOnlyKeys("Shop.class", "Shop$Unused.class");
    }

    @Test
    void reduceTooKeepsWhatIsAroundASourceFileFromTheTool(@TempDir Path kept) throws IOException {
        Path source = Files.writeString(folder.resolve("Shop.java"), SHOP);
        Path seen = kept.resolve("seen.jar");

        Invocation.of(
                "reduce", "--out", kept.resolve("out"), "--through", "cp {in} '" + seen + "' && cp {in} {out}", source);

        assertThat(Jars.read(seen)).containsOnlyKeys("Shop.class", "Shop$Unused.class");
    }

    @Test
    void aToolThatCopiesHasNoFindings() throws IOException {
        assertThat(fuzz("mv {in} {out}", 1, 5).status()).isZero();
        assertThat(report().get("programs").getAsInt()).isEqualTo(5);
        assertThat(report().get("inconclusive").getAsInt()).isZero();
        assertThat(findings).doesNotExist();
    }

    @Test
    @Tag("slow")
    void oneFaultGivesOneFindingThatStandsAloneAndIsNotReportedAgain() throws IOException {
        assertThat(fuzz(UNSIGNED, 1, 100).status()).isEqualTo(1);

        assertThat(listed("findings")).hasSize(1);
        JsonObject finding = listed("findings").get(0);
        assertThat(finding.get("kind").getAsString()).isEqualTo("changed");
        assertThat(finding.get("bytecodes").getAsInt()).isLessThan(15);
        assertThat(finding.get("programs").getAsInt())
                .isGreaterThan(1)
                .isEqualTo(report().get("differ").getAsInt());
        Path saved = Path.of(finding.get("folder").getAsString());
        assertThat(saved.resolve("listing-after.txt")).content().contains("iushr");
        assertThat(replay(saved).exitStatus()).isEqualTo(1);
        assertThat(replay(saved).errors().text()).contains("before:", "after:").doesNotContain("Error");

        assertThat(fuzz(UNSIGNED, 2, 60).status()).isEqualTo(1);
        assertThat(listed("findings")).isEmpty();
        assertThat(listed("known").get(0).get("folder").getAsString()).isEqualTo(saved.toString());
        assertThat(findings.toFile().list()).hasSize(1);
    }

    @Test
    @Tag("slow")
    void aCrashOfTheToolIsAFinding() throws IOException {
        Invocation crashed = Invocation.of(
                "fuzz",
                "--through",
                Rewriter.command(Opcodes.LMUL, -1),
                "--seed=1",
                "--count=16",
                "--fail-fast",
                "--out",
                findings,
                "--json",
                json);

        assertThat(crashed.out()).contains("the tool fails with UnsupportedOperationException");
        JsonObject finding = listed("findings").get(0);
        assertThat(finding.get("kind").getAsString()).isEqualTo("crash");
        assertThat(finding.get("bytecodes").getAsInt()).isLessThan(25);
        assertThat(replay(Path.of(finding.get("folder").getAsString())).errors().text())
                .contains("opcode " + Opcodes.LMUL);
    }

    @Test
    void otherNamesAndLineNumbersAreNoDifference() throws IOException {
        String naming = SHOP.replace("show(half(12));", "System.out.println(new Unused().getClass());");
        Path before = compile("before", naming);
        Path after = compile("after", "\n\n" + naming.replace("Unused", "A"));

        assertThat(Invocation.of("compare", "--against", after, "-cp", before, "Shop")
                        .out())
                .startsWith("agree: java and java on ");
        assertThat(Invocation.of("compare", "--against", folder, "-cp", before, "Shop")
                        .err())
                .contains("there is no class Shop");
    }

    @Test
    @Tag("slow")
    void theMethodAtFaultIsNamedThoughAnotherShowsTheDifference() throws IOException {
        String branching = SHOP.replace("show(half(-12));", "if (arguments.length < 1) show(7);");
        Path before = compile("before", branching);
        Path after = compile("after", branching.replace("< 1", "> 1").replace("price >> 1", "price / 2"));

        Invocation compared = Invocation.of("compare", "--json", json, "--against", after, "-cp", before, "Shop");

        assertThat(compared.status()).isEqualTo(1);
        assertThat(compared.out())
                .contains("calls java.io.PrintStream.println(7)", "At fault: Shop.main(", "if_icmpge", "if_icmple");
        assertThat(report().getAsJsonObject("after").get("exitCode").getAsInt()).isZero();
    }

    @Test
    @Tag("slow")
    void reduceShrinksAUsersProgramThroughATool() throws IOException {
        Invocation reduced = Invocation.of(
                "reduce", "--through", UNSIGNED, "--out", findings, "-cp", compile("before", SHOP), "Shop");

        assertThat(reduced.status()).isEqualTo(1);
        assertThat(reduced.out()).contains("ishr", "iushr").containsPattern("Shrunk from \\d+ to \\d bytecodes");
        Path saved = findings.resolve("changed-Shop");
        assertThat(saved.resolve("classes").toFile().list()).containsExactly("Shop.class");
        assertThat(replay(saved).exitStatus()).isEqualTo(1);
    }
}
