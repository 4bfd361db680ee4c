package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.pass.Pass;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    @TempDir
    Path folder;

    /** The stack figures are those of javap's listing: three, twelve and seven bytecodes, each executed once. */
    @Test
    void reportsTheCountsAsTextJsonAndCsv() throws IOException {
        Path json = folder.resolve("report.json");
        Path csv = folder.resolve("report.csv");
        Invocation result = Invocation.of(
                "compare", "-O1", "--by-method", "--by-pass", "--json", json, "--csv", csv, Samples.ARITHMETIC);

        assertThat(result.status()).isZero();
        assertThat(result.out())
                .startsWith("agree")
                .containsPattern("executed instructions +22 +11 +-50.0%")
                .containsPattern("12 +3 +-75.0% +Arithmetic.compute")
                .containsPattern("-O0 +\\d+");
        JsonObject report = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
        assertThat(report.get("verdict").getAsString()).isEqualTo("agree");
        assertThat(report.getAsJsonObject("stack").get("codeBytes").getAsInt()).isEqualTo(39);
        assertThat(report.getAsJsonObject("register").keySet())
                .contains(
                        "exitCode",
                        "instructions",
                        "staticInstructions",
                        "codeBytes",
                        "fetchedBytes",
                        "frameReads",
                        "frameWrites");
        assertThat(Files.readString(csv)).contains("method,Arithmetic.compute()I,stack,O1,agree,1,12,12,17,17,");
    }

    @Test
    void everyEngineGetsTheSameInputArgumentsAndOptions() throws IOException {
        Path source = Samples.withMain(folder, """
                int sum = System.in.read() + Integer.parseInt(args[0]) + Integer.getInteger("extra");
                System.exit(sum);""");
        Invocation result = Invocation.withInput("A", "compare", "--jit", "-Dextra=10", source, "2");
        assertThat(result.out()).startsWith("agree").contains("the JIT", "exit status 77");
    }

    @Test
    void aWrongEngineIsFoundOut() throws IOException {
        Invocation result = Invocation.of("compare", "-O1", "--plugin", faultyPlugin(), Samples.ARITHMETIC);
        assertThat(result.status()).isEqualTo(ExitStatus.DIFFER);
        assertThat(result.out())
                .startsWith("differ: the register VM stands alone")
                .contains("standard output, line 1", "multiply-by-one", "Arithmetic.compute")
                .containsPattern("register +300\n")
                .containsPattern("java +90000\n");
    }

    @Test
    void theRealJvmCanBeTheOneThatStandsAlone() throws IOException {
        Path source = Samples.withMain(folder, "System.out.println(System.getProperty(\"only.there\").length());");
        Invocation result = Invocation.of(
                "compare",
                "--host-java",
                System.getProperty("java.home"),
                "--host-option",
                "-Donly.there=yes",
                "--host-option",
                "-XX:+UseG1GC",
                source);
        assertThat(result.out())
                .startsWith("differ: java stands alone")
                .containsPattern("stack +exit status 1: .*NullPointerException")
                .containsPattern("java +exit status 0");
    }

    @Test
    void whatJavaDoesNotPromiseIsMadeTheSameForAll() throws IOException {
        Path source = Samples.withMain(
                folder, "System.out.println(System.nanoTime() + \" \" + new Object() + new Thread().getId());");
        Invocation result = Invocation.of("compare", source);
        assertThat(result.out()).startsWith("agree").contains("once all are given the same identity hash codes");
    }

    @Test
    void noRunSeesAFileThatAnotherLeft() throws IOException {
        Path source = Samples.withMain(folder, "System.out.println(new java.io.File(args[0]).createNewFile());");
        Invocation result = Invocation.of("compare", source, folder.resolve("left"));
        assertThat(result.out()).startsWith("agree");
        assertThat(folder.resolve("left")).exists();
    }

    @Test
    void aManifestOpensPackagesAsItDoesOnJava() throws IOException {
        Path source = Samples.withMain(folder, "String.class.getDeclaredField(\"value\").setAccessible(true);");
        String manifest = "Main-Class: Sample\nAdd-Opens: java.base/java.lang java.base/absent\n";
        Path jar = Samples.jar(
                folder.resolve("app.jar"),
                Map.of(
                        "META-INF/MANIFEST.MF",
                        manifest.getBytes(UTF_8),
                        "Sample.class",
                        SourceCompiler.compile(source, List.of()).read("Sample")));
        assertThat(Invocation.of("compare", "-jar", jar).out())
                .startsWith("agree")
                .doesNotContain("ends with exit status");
    }

    @Test
    void aStepLimitStopsAProgramThatCatchesEverything() throws IOException {
        Path source = Samples.withMain(folder, "while (true) { try { while (true) {} } catch (Throwable t) {} }");
        Invocation result = Invocation.of("compare", "--max-steps", "10000", source);
        assertThat(result.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
        assertThat(result.out()).contains("10000");
    }

    @Test
    void aTimeoutLeavesNoProcessBehind() throws IOException {
        Path source = Samples.withMain(folder, "Thread.sleep(600_000);");
        long before = ProcessHandle.current().descendants().count();
        Invocation result = Invocation.of("compare", "--timeout", "0.5", source);
        assertThat(result.status()).isEqualTo(ExitStatus.INCONCLUSIVE);
        assertThat(result.out()).contains("did not end within 0.5 s");
        assertThat(ProcessHandle.current().descendants().count()).isLessThanOrEqualTo(before);
    }

    @Test
    @Tag("slow")
    void timesComeWithTheirSpread() throws IOException {
        Path json = folder.resolve("report.json");
        Invocation.of("compare", "--time", "--no-host", "--json", json, Samples.ARITHMETIC);
        JsonObject report = JsonParser.parseString(Files.readString(json)).getAsJsonObject();
        JsonObject time = report.getAsJsonObject("register").getAsJsonObject("time");
        assertThat(report.has("host")).isFalse();
        assertThat(time.get("rounds").getAsInt()).isGreaterThanOrEqualTo(5);
        assertThat(time.get("medianMs").getAsDouble())
                .isPositive()
                .isBetween(
                        time.get("fastestMs").getAsDouble(),
                        time.get("slowestMs").getAsDouble());
    }

    private Path faultyPlugin() throws IOException {
        String name = MultiplyByOne.class.getName();
        try (InputStream in = MultiplyByOne.class.getResourceAsStream("MultiplyByOne.class")) {
            return Samples.jar(
                    folder.resolve("plugin.jar"),
                    Map.of(
                            name.replace('.', '/') + ".class",
                            in.readAllBytes(),
                            "META-INF/services/" + Pass.class.getName(),
                            name.getBytes(UTF_8)));
        }
    }
}
