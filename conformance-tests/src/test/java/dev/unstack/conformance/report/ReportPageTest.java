package dev.unstack.conformance.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.pass.Pass;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The parts of the report: its charts, its table, its listings and its stepper. */
class ReportPageTest extends PageTest {
    private static final String SUM = """
            public class Sum {
                static long sum(int n) {
                    long total = 0;
                    for (int i = 1; i <= n; i++) {
                        total += i;
                    }
                    return total;
                }

                int compute() {
                    int a = 100;
                    int b = 200;
                    int c = 300;
                    return (a + b) * c;
                }

                public static void main(String[] args) {
                    System.out.println(new Sum().compute());
                    System.out.println(sum(1000));
                }
            }
            """;

    @TempDir
    static Path folder;

    private static Path sum;

    @BeforeAll
    static void start() throws IOException {
        sum = report("Sum", SUM, 0, "-O1");
    }

    private static Path report(String name, String source, int status, String... options) throws IOException {
        List<String> words = new ArrayList<>(List.of(options));
        words.add(Files.writeString(folder.resolve(name + ".java"), source).toString());
        return report(folder.resolve(name + " report.html"), status, words.toArray(String[]::new));
    }

    @Test
    void opensWithTheVerdictAndTheCharts() {
        browser.open(sum, WIDE);

        assertThat(browser.texts("#verdict")).containsExactly("agree");
        assertThat(browser.texts("#tiles svg")).hasSize(4);
        // javap: sum is 4 + 1001 * 3 + 1000 * 7 + 2 bytecodes, compute 12, the constructor 3 and main 11.
        assertThat(browser.texts("#tiles .card:first-child text")).contains("10,035");
        assertThat(browser.texts("#pass-chart text")).contains("bytecode", "-O0", "-O1");
        assertThat(browser.texts("#omission-list li"))
                .singleElement()
                .asString()
                .contains("of the stack machine's 10,035 steps");
        assertThat(browser.find("#divergence").isDisplayed()).isFalse();
    }

    @Test
    void sortsAndSearchesMethods() {
        browser.open(sum, WIDE);
        assertThat(browser.texts(METHOD_NAMES))
                .containsExactly("Sum.sum(int)", "Sum.compute()", "Sum.main(String[])", "Sum.<init>()");

        browser.click("#method-headings button");
        assertThat(browser.texts(METHOD_NAMES))
                .containsExactly("Sum.<init>()", "Sum.compute()", "Sum.main(String[])", "Sum.sum(int)");
        browser.click("#method-headings button");
        assertThat(browser.texts(METHOD_NAMES)).startsWith("Sum.sum(int)", "Sum.main(String[])");

        browser.find("#search").sendKeys("COMP");
        assertThat(browser.texts(METHOD_NAMES)).containsExactly("Sum.compute()");
        assertThat(browser.texts("#method-count")).containsExactly("1 of 4 methods");
    }

    @Test
    void pointingAtALineLightsUpItsCounterparts() {
        browser.open(sum, WIDE);
        select("compute");

        browser.pointAt("#registers-listing [title*=imul]");
        assertThat(browser.texts("#source-listing .lit .text"))
                .singleElement()
                .asString()
                .contains("return (a + b) * c;");
        assertThat(browser.texts("#bytecode-listing .lit .text")).containsExactly("imul");
        assertThat(browser.texts("#ssa-listing .lit .text"))
                .singleElement()
                .asString()
                .contains("imul");

        browser.pointAt("#source-listing [title='int b = 200;']");
        assertThat(browser.texts("#bytecode-listing .lit .text")).containsExactly("sipush 200", "istore_2");
        assertThat(browser.texts("#registers-listing .lit")).isEmpty();
    }

    @Test
    void theGraphMarksTheLoopAsHot() {
        browser.open(sum, WIDE);

        assertThat(browser.texts("#graph .block")).hasSize(4);
        assertThat(browser.texts("#graph .edge")).hasSize(4);
        assertThat(browser.texts("#graph .hot .title"))
                .hasSize(2)
                .anyMatch(title -> title.contains("×1,001"))
                .anyMatch(title -> title.contains("×1,000"));
    }

    @Test
    void stepsBothMachinesForwardsAndBack() {
        browser.open(sum, WIDE);
        select("compute");
        browser.click("#step-method");
        assertThat(browser.texts(STACK_LINE)).containsExactly("bipush 100");

        browser.press(Keys.ARROW_RIGHT.toString().repeat(10));
        assertThat(browser.texts(STACK_LINE)).containsExactly("imul");
        assertThat(browser.texts("#stack-machine .operands .value")).containsExactly("90000");
        assertThat(browser.texts("#register-machine .changed .value")).containsExactly("90000");

        browser.press(Keys.ARROW_LEFT);
        assertThat(browser.texts("#stack-machine .operands .value")).containsExactly("300", "300");
        assertThat(browser.texts("#register-machine.waiting .current .text"))
                .singleElement()
                .asString()
                .contains("iadd");
        browser.click("#back");
        assertThat(browser.texts(STACK_LINE)).containsExactly("iadd");

        browser.press(Keys.HOME);
        assertThat(browser.texts("#stack-machine .taken")).containsExactly("1 step");
    }

    @Test
    @Tag("slow")
    void anInlinedMethodLeadsToItsCaller() throws IOException {
        browser.open(report("Inlined", SUM.replace("Sum", "Inlined"), 0, "--passes=inline"), WIDE);
        select("compute");

        assertThat(browser.texts("#method-rows td.note")).containsExactly("inlined");
        assertThat(browser.texts("#graph .unrun")).isEmpty();
        browser.click("#inlining button");
        assertThat(browser.texts("#method-name")).containsExactly("Inlined.main([Ljava/lang/String;)V");
        assertThat(browser.texts("#registers-listing .inlined")).anyMatch(row -> row.contains("imul"));
    }

    @Test
    @Tag("slow")
    void aRunThatIsCutShortHasStepsButNoCounts() throws IOException {
        String source = "class Endless { public static void main(String[] args) { while (true) {} } }";
        browser.open(report("Endless", source, 3, "-O0", "--max-steps", "100"), WIDE);

        assertThat(browser.texts("#verdict")).containsExactly("inconclusive");
        assertThat(browser.find("#tradeoff").getText())
                .contains("Nothing is counted")
                .doesNotContain("%");
        assertThat(browser.texts(STACK_LINE)).containsExactly("goto 0");
    }

    @Test
    void markupFromTheProgramStaysText() throws IOException {
        String markup = "</script><img id='planted' src='x'><!-- scripts --><script>document.title='ran'</script>&amp;";
        String source =
                "class Markup { public static void main(String[] args) { String s = \"%s\"; System.out.print(s); } }";
        browser.open(report("Markup", source.formatted(markup), 0, "-O0"), WIDE);

        assertThat(browser.texts("#outcomes pre")).containsExactly(markup);
        assertThat(browser.texts("#source-listing .text"))
                .singleElement()
                .asString()
                .contains(markup);
        assertThat(browser.texts("#stack-machine .operands .value"))
                .singleElement()
                .asString()
                .startsWith("\"</script><img");
        assertThat(browser.texts("#planted")).isEmpty();
        assertThat(browser.evaluate("document.title")).isEqualTo("Markup: agree · Unstack");
    }

    @Test
    void opensAtTheFirstDivergence() throws IOException {
        Path services = Files.createDirectories(folder.resolve("plugin/META-INF/services"));
        Files.writeString(services.resolve(Pass.class.getName()), AddsTwice.class.getName());
        Path classFile = folder.resolve("plugin/" + AddsTwice.class.getName().replace('.', '/') + ".class");
        Files.createDirectories(classFile.getParent());
        try (InputStream bytes = AddsTwice.class.getResourceAsStream("AddsTwice.class")) {
            Files.copy(bytes, classFile);
        }
        browser.open(
                report(
                        "Faulty",
                        SUM.replace("Sum", "Faulty"),
                        1,
                        "-O1",
                        "--plugin",
                        folder.resolve("plugin").toString()),
                WIDE);

        assertThat(browser.texts("#verdict")).containsExactly("differ");
        assertThat(browser.find("#divergence").getText()).contains("returns 500500", "returns 2000", "adds-twice");
        assertThat(browser.texts("#method-name")).containsExactly("Faulty.sum(I)J");
        assertThat(browser.texts("#bytecode-listing .diverges .text")).containsExactly("lreturn");
        assertThat(browser.evaluate("document.querySelector('.diverges').getBoundingClientRect().bottom < innerHeight"))
                .isEqualTo(true);
        assertThat(browser.texts(".machine .event")).containsExactly("returns 500500", "returns 2000");
    }
}
