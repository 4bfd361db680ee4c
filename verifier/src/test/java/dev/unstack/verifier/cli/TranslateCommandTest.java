package dev.unstack.verifier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.text.IrParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class TranslateCommandTest {
    @TempDir
    static Path classes;

    @TempDir
    Path scratch;

    private record Result(int status, String out, String err) {}

    @BeforeAll
    static void compile() throws IOException {
        SourceCompiler.compile(Path.of("Demo.java"), """
                class Demo {
                    static { System.exit(9); }
                    static int abs(int x) { return x < 0 ? -x : x; }
                    static int folded() { int a = 6; return a * 7; }
                    static String path() { return String.valueOf((Object) "java/lang/kept"); }
                    static Exception needsOptional() { return new Optional(); }
                }
                class Optional extends Exception {}
                """, List.of()).writeTo(classes);
        Files.delete(classes.resolve("Optional.class"));
    }

    private static Result translate(Object... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        List<String> words = Stream.concat(
                        Stream.of("translate"), Stream.of(arguments).map(Object::toString))
                .toList();
        int status = Main.execute(
                words,
                InputStream.nullInputStream(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private JsonObject report() throws IOException {
        return JsonParser.parseString(Files.readString(scratch.resolve("report.json")))
                .getAsJsonObject();
    }

    @Test
    void registerCodeStandsBesideTheBytecodeThatItCameFrom() {
        assertThat(translate("-O1", "--method", "Demo.abs", classes).out()).startsWith("""
                Demo.abs(I)I
                  bytecode                   register code -O1
                   0: iload_0
                   1: ifge 9                 0: if_ige r0, 0 -> 2
                """);
    }

    @Test
    void packagesAreLeftOutOfNamesButNotOutOfStrings() {
        assertThat(translate("-O1", "--method", "Demo.path", classes).out())
                .contains("invokestatic String.valueOf(LObject;)LString;, \"java/lang/kept\"");
    }

    @ParameterizedTest
    @CsvSource({"bytecode, bipush 7", "ssa, 'imul 6, 7'", "optimised, return 42", "registers, '0: return 42'"})
    void eachStageIsShownAlone(String stage, String line) {
        assertThat(translate("-O2", "--stage", stage, "--method", "Demo.folded", classes)
                        .out())
                .contains(line);
    }

    @Test
    void theIrCanBeShownAfterAPass() {
        String first = TranslationOptions.at(Level.O2).passes().get(0).name();

        assertThat(translate("--after", first, classes).out())
                .isEqualTo(translate("--passes", first, "--stage", "optimised", classes)
                        .out())
                .contains("method static abs");
    }

    @Test
    void listedIrIsADocumentThatCanBeTranslatedAgain() throws IOException {
        String text = translate("--stage", "ssa", classes).out();
        Path saved = Files.writeString(scratch.resolve("demo.ir"), text);

        assertThat(IrParser.parse(text).functions()).hasSize(6);
        assertThat(translate("-O2", "--stage", "registers", "--method", "Demo.folded", saved)
                        .out())
                .contains("return 42");
    }

    @ParameterizedTest
    @CsvSource({"bytecode, 4", "ssa, 4"})
    void aGraphHasTheEdgesOfItsStage(String stage, int edges) {
        String graph = translate("--dot", "--stage", stage, "--method", "Demo.abs", classes)
                .out();

        assertThat(graph).startsWith("digraph \"Demo.abs(I)I\" {");
        assertThat(graph.lines().filter(line -> line.contains("\" -> \""))).hasSize(edges);
    }

    @Test
    void theTotalsAreThoseOfTheClassFile() throws IOException {
        Result result = translate(
                "-O1", "--summary", "--json", scratch.resolve("report.json"), "--method", "Demo.folded", classes);

        assertThat(result.out()).contains("1 method in 1 class, 0 failed", "register -O1");
        assertThat(report().get("format").getAsInt()).isEqualTo(1);
        // bipush 6, istore_0, iload_0, bipush 7, imul, ireturn
        assertThat(report().get("stack").toString()).startsWith("{\"staticInstructions\":6,\"codeBytes\":8,");
        assertThat(report().getAsJsonObject("register")
                        .get("staticInstructions")
                        .getAsInt())
                .isEqualTo(2);
    }

    /** The initialiser is bipush, invokestatic and return. */
    @Test
    void eachMethodHasARowAndInitialisersTheirShare() throws IOException {
        Path csv = scratch.resolve("methods.csv");
        translate("--summary", "--csv", csv, "--json", scratch.resolve("report.json"), classes);

        assertThat(Files.readAllLines(csv))
                .hasSize(7)
                .anyMatch(row -> row.startsWith("Demo,folded,()I,register,O1,bytes,6,8,3,2,"));
        assertThat(report().getAsJsonObject("stack").get("classInitialisers").toString())
                .startsWith("{\"staticInstructions\":3,\"codeBytes\":6,");
    }

    @Test
    void aReportCannotReplaceAnInput() throws IOException {
        Path input = Samples.jar(
                scratch.resolve("classes.zip"),
                Map.of("Demo.class", Files.readAllBytes(classes.resolve("Demo.class"))));
        byte[] before = Files.readAllBytes(input);

        assertThat(translate("--json", input, input).err()).contains("the command also uses this file");
        assertThat(input).hasBinaryContent(before);
    }

    @Test
    void aMissingDependencyStopsNothing() {
        Result result = translate("--summary", classes);

        assertThat(result.status()).isZero();
        assertThat(result.out()).startsWith("6 methods in 1 class, 0 failed");
    }

    @Test
    void aMethodThatFailsIsNamedAndTheRestGoOn() throws IOException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, "Bad", null, "java/lang/Object", null);
        MethodVisitor method = writer.visitMethod(Opcodes.ACC_STATIC, "underflows", "()I", null, null);
        method.visitInsn(Opcodes.IRETURN);
        method.visitMaxs(1, 0);
        Path bad = Files.write(scratch.resolve("Bad.class"), writer.toByteArray());

        Result result = translate("--json", scratch.resolve("report.json"), bad, classes);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("Bad.underflows").doesNotContain("\tat ");
        assertThat(result.out()).contains("Demo.abs");
        assertThat(List.of(
                        report().get("methods").getAsInt(),
                        report().get("failed").getAsInt()))
                .containsExactly(7, 1);
    }

    @Test
    void aDamagedClassIsNamedAndTheRestGoOn() throws IOException {
        Path torn = Files.writeString(scratch.resolve("Torn.class"), "not a class");

        Result result = translate("--summary", scratch, classes);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(torn.toString());
        assertThat(result.out()).startsWith("6 methods");
    }

    @ParameterizedTest
    @CsvSource({
        "--method Demo.absent, has no method absent",
        "--after nothing, no pass named 'nothing'",
        "--stage source, --stage",
        "--summary --dot, excludes",
        "absent.jar, absent.jar: no such file",
        "jrt:/no.such, no such module"
    })
    void badUsageIsExplained(String words, String explanation) {
        Result result = translate(
                Stream.concat(Stream.of(words.split(" ")), Stream.of(classes)).toArray());

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(explanation).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aModuleOfTheJdkIsAnInput() {
        assertThat(translate("--method", "java.sql.Date.valueOf", "jrt:/java.sql")
                        .out())
                .contains("java/sql/Date.valueOf(Ljava/lang/String;)");
    }

    @Test
    @Tag("slow")
    void allOfJavaBaseTranslatesAndGrowsLittle() throws IOException {
        assertThat(translate("--summary", "-O2", "jrt:/java.base").status()).isZero();
        assertThat(translate("--summary", "-O1", "--json", scratch.resolve("report.json"), "jrt:/java.base")
                        .status())
                .isZero();

        assertThat(report().get("methods").getAsInt()).isGreaterThan(45_000);
        assertThat(report().getAsJsonObject("register").get("codeBytes").getAsLong())
                .isLessThanOrEqualTo(
                        report().getAsJsonObject("stack").get("codeBytes").getAsLong() * 115 / 100);
    }
}
