package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.faulty.Plugins;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

class FuzzAndReduceTest {
    private static final String SHOP = """
            import java.util.*;
            public class Shop {
                record Item(String name, int price) {}
                static class Unused { int size() { return 3; } }
                static int discount(int price) { return price / 4; }
                public static void main(String[] arguments) throws Exception {
                    int refund = Shop.class.getResourceAsStream("/refund.txt").read() - 100;
                    List<Item> items = List.of(new Item("tea", 12), new Item("cup", 40));
                    for (Item item : items) System.out.println(item + " " + discount(item.price()));
                    System.out.println(discount(refund));
                }
            }
            """;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private Path folder;
    private Path findings;
    private Path json;
    private Path plugin;

    @BeforeEach
    void makeFiles(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("with space"));
        findings = folder.resolve("found");
        json = folder.resolve("report.json");
        plugin = Plugins.divisionAsShift(folder.resolve("plugin.jar"));
    }

    private int unstack(Object... words) {
        PrintStream stream = new PrintStream(printed, true, UTF_8);
        return Main.execute(
                Stream.of(words).map(Object::toString).toList(), InputStream.nullInputStream(), stream, stream);
    }

    private static JsonObject read(Path file) throws IOException {
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }

    private List<Path> saved() throws IOException {
        try (Stream<Path> folders = Files.list(findings)) {
            return folders.sorted().toList();
        }
    }

    @Test
    void aCleanCampaignReportsWhatItExercisedAndSavesNothing() throws IOException {
        assertThat(unstack("fuzz", "--seed", 1, "--count", 41, "--shard", "2/2", "--out", findings, "--json", json))
                .isZero();

        JsonObject report = read(json);
        assertThat(report.get("programs").getAsInt()).isEqualTo(21);
        assertThat(report.get("differ").getAsInt()).isZero();
        assertThat(report.getAsJsonObject("bytecodes").get("iadd").getAsInt()).isPositive();
        assertThat(report.getAsJsonObject("registerOpcodes").get("iadd").getAsInt())
                .isPositive();
        assertThat(printed.toString(UTF_8)).contains("seed 1, shard 2/2", "of 202 bytecodes", "21 programs, 0 differ");
        assertThat(findings).doesNotExist();
    }

    @Test
    void duplicatesShareOneFindingThatReplaysAndIsNotReportedAgain() throws Exception {
        plugin = Plugins.comparisonMirrored(folder.resolve("mirror.jar"));

        int status = fuzzWithPlugin("1", 100);

        assertThat(status).isEqualTo(1);
        JsonObject report = read(json);
        assertThat(report.getAsJsonArray("findings")).hasSize(1);
        JsonObject finding = report.getAsJsonArray("findings").get(0).getAsJsonObject();
        assertThat(finding.get("pass").getAsString()).isEqualTo("comparison-mirrored");
        assertThat(finding.get("programs").getAsInt())
                .isGreaterThan(1)
                .isEqualTo(report.get("differ").getAsInt());
        Path first = saved().get(0);
        assertThat(finding.get("kind").getAsString()).isEqualTo("changed");
        assertThat(report.getAsJsonObject("firstToDiffer").get("number").getAsInt())
                .isBetween(1, finding.get("number").getAsInt());
        assertThat(first.resolve("listing.txt")).content().contains("if_icmp");
        assertThat(replay(first)).isEqualTo(1);
        assertItsTestFails(first);

        Files.writeString(first.resolve("README.txt"), "my notes");
        fuzzWithPlugin(finding.get("seed").getAsString(), 1);
        assertThat(saved()).containsExactly(first);
        assertThat(printed.toString(UTF_8)).contains("found earlier: " + first);

        Files.writeString(first.resolve("finding.json"), "{ torn");
        fuzzWithPlugin(finding.get("seed").getAsString(), 1);
        assertThat(saved()).containsExactly(first, Path.of(first + "-2"));
        assertThat(first.resolve("README.txt")).hasContent("my notes");
    }

    private int fuzzWithPlugin(String seed, int count) {
        return unstack(
                "fuzz",
                "-O1",
                "--plugin=" + plugin,
                "--seed=" + seed,
                "--count=" + count,
                "--out=" + findings,
                "--json=" + json);
    }

    private int replay(Path finding) throws IOException {
        String[] words =
                new Gson().fromJson(read(finding.resolve("finding.json")).get("replay"), String[].class);
        return unstack(Arrays.stream(words)
                .map(word -> word.equals("classes") ? finding.resolve(word) : word)
                .toArray());
    }

    private void assertItsTestFails(Path finding) throws Exception {
        String classPath =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        String source = finding.resolve("FindingTest.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, "-d", folder.toString(), source))
                .isZero();
        URL[] urls = {folder.toUri().toURL(), plugin.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(urls, Pass.class.getClassLoader())) {
            Constructor<?> constructor = loader.loadClass("FindingTest").getDeclaredConstructor();
            Method test = constructor.getDeclaringClass().getDeclaredMethod("enginesAgree");
            AccessibleObject.setAccessible(new AccessibleObject[] {constructor, test}, true);
            assertThatThrownBy(() -> test.invoke(constructor.newInstance()))
                    .cause()
                    .isInstanceOf(AssertionFailedError.class)
                    .hasMessageContaining("pass comparison-mirrored");
        }
    }

    @Test
    void severalJvmsTakePartEachWithItsOwnOptions() throws IOException {
        int status = unstack(
                "fuzz",
                "--seed",
                1,
                "--count",
                10,
                "--host-option=-verbose:class",
                "--host-java=" + System.getProperty("java.home"),
                "--host-option=-Xint",
                "--host-java=" + System.getProperty("java.home"),
                "--out",
                findings,
                "--json",
                json);

        assertThat(status).isZero();
        assertThat(read(json).get("inconclusive").getAsInt()).isZero();
        assertThat(printed.toString(UTF_8))
                .containsPattern("java#1 \\(.*java -verbose:class -Xint\\)\\s+java#2 \\(.*java -verbose:class\\)");
    }

    @Test
    @Tag("slow")
    void aJvmThatBehavesOtherwiseStandsAlone() throws Exception {
        String terse = "--host-option=-XX:-ShowCodeDetailsInExceptionMessages";

        assertThat(unstack("fuzz", "--seed", 1, "--count", 400, "--no-jit", "-O0", terse, "--out", findings))
                .isEqualTo(1);

        assertThat(saved().get(0).resolve("README.txt")).content().contains("java stands alone", terse);
        assertThat(replay(saved().get(0))).isEqualTo(1);
    }

    @Test
    void aCampaignThatComparesNothingIsInconclusive() {
        assertThat(unstack("fuzz", "--count", 3, "--max-steps", 1, "--out", findings))
                .isEqualTo(3);
        assertThat(printed.toString(UTF_8)).contains("3 inconclusive: the stack interpreter runs out of steps");
    }

    @ParameterizedTest
    @CsvSource({
        "--count=0, --count must be at least 1",
        "--minutes=-1, --minutes must be more than 0",
        "--shard=3/2, expected I/N",
        "--host-option=-XX:+NoSuchOption, does not start",
        "--host-java=no/such/java, does not start"
    })
    void badUsageIsRefusedBeforeAnyWork(String option, String message) {
        assertThat(unstack("fuzz", option, "--out", findings)).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains(message).doesNotContain("comparing");
    }

    @Test
    void aFileCannotHoldFindings() {
        assertThat(unstack("fuzz", "--out", plugin.resolve("inside"))).isEqualTo(2);
        assertThat(printed.toString(UTF_8)).contains("is not a folder");
    }

    @Test
    void reduceKeepsOnlyTheClassesAndResourcesThatTheDifferenceNeeds() throws IOException {
        Path resources = Files.createDirectory(folder.resolve("resources"));
        Files.writeString(resources.resolve("refund.txt"), "a");
        Files.writeString(resources.resolve("other.txt"), "b");
        Path source = Files.writeString(folder.resolve("Shop.java"), SHOP);

        assertThat(unstack("reduce", "-O1", "--plugin", plugin, "--out", findings, "-cp", resources, source))
                .isEqualTo(1);

        Path finding = saved().get(0);
        assertThat(finding.resolve("classes").toFile().list())
                .contains("Shop.class")
                .isSubsetOf("Shop.class", "refund.txt");
        assertThat(read(finding.resolve("finding.json")).get("bytecodesAfter").getAsInt())
                .isLessThan(20);
        assertThat(printed.toString(UTF_8)).contains("At fault: pass division-as-shift", "Shop.discount(");
        assertThat(replay(finding)).isEqualTo(1);
    }

    @Test
    void reduceLeavesAProgramThatAgrees() throws IOException {
        Path source = Files.writeString(
                folder.resolve("Quiet.java"), "class Quiet { public static void main(String[] a) {} }");

        assertThat(unstack("reduce", "--out", findings, source)).isZero();
        assertThat(printed.toString(UTF_8)).contains("nothing to reduce");
        assertThat(findings).doesNotExist();
    }
}
