package dev.unstack.conformance.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** What a new reader does with a report. One program, in a multi-release jar, has all that they meet. */
@Tag("slow")
class ReadingTheReportTest extends PageTest {
    private static final String SHOP = """
            import java.util.*;
            public class Shop {
                static class Item { Item next; }
                static int twice(int n) { return 2 * n; }
                static <T> int count(Map<String, List<T>> stock, String... names) { return names.length; }
                static String greet() { return "café 東京 \\\\u00e9"; }
                static int price(int kind) {
                    try {
                        switch (kind) { %s default: return 100 / kind; }
                    } catch (ArithmeticException e) {
                        return -1;
                    }
                }
                static int repeat(int a, int b) {
                    int sum = 0;
                    for (int i = 0; i < 100; i++) {
                        sum += a * b;
                    }
                    return sum;
                }
                static Item link() {
                    Item first = new Item();
                    Item second = new Item();
                    first.next = second;
                    return second;
                }
                public static void main(String[] args) {
                    int[] unused = new int[3];
                    Item last = link();
                    int doubled = twice(21);
                    int lost = price(0);
                    System.out.println(greet() + count(Map.of()) + repeat(doubled, lost) + Release.number());
                    throw new IllegalStateException("sold out");
                }
            }
            """.formatted(IntStream.rangeClosed(1, 40)
            .mapToObj(kind -> "case %d: return kind * %d;".formatted(kind, kind + 1))
            .collect(Collectors.joining(" ")));

    private static final String RELEASE = "class Release {\n static int number() { return %d; }\n}";

    private static Path shop;

    @BeforeAll
    static void compare(@TempDir Path folder) throws IOException {
        Path base = compile(folder.resolve("base"), Map.of("Shop", SHOP, "Release", RELEASE.formatted(8)));
        Path later = compile(folder.resolve("later"), Map.of("Release", RELEASE.formatted(11)));
        pack(folder.resolve("shop-sources.jar"), ".java", base, later);
        Path jar = pack(folder.resolve("shop.jar"), ".class", base, later);
        shop = report(folder.resolve("shop.html"), 0, "--passes=sccp,licm,dce", "-cp", jar.toString(), "Shop");
    }

    private static Path compile(Path folder, Map<String, String> sources) throws IOException {
        Files.createDirectory(folder);
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue());
        }
        String first = folder.resolve(sources.containsKey("Shop") ? "Shop.java" : "Release.java")
                .toString();
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-g", "-encoding", "UTF-8", "-cp", folder.toString(), first))
                .isZero();
        return folder;
    }

    private static Path pack(Path jar, String ending, Path base, Path later) throws IOException {
        try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/MANIFEST.MF"));
            out.write("Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8));
            for (Path folder : List.of(base, later)) {
                for (String name : folder.toFile().list((unused, name) -> name.endsWith(ending))) {
                    out.putNextEntry(new JarEntry((folder.equals(base) ? "" : "META-INF/versions/11/") + name));
                    Files.copy(folder.resolve(name), out);
                }
            }
        }
        return jar;
    }

    @BeforeEach
    void open() {
        browser.open(shop, WIDE);
    }

    /** Steps the machines from a method's start until the stack machine has executed an instruction. */
    private static void stepTo(String method, String instruction) {
        select(method);
        browser.click("#step-method");
        browser.evaluate("""
                Array.from({length: 200}).some(() => document.querySelector('%s').textContent.startsWith('%s')
                    || document.getElementById('forward').click())""".formatted(STACK_LINE, instruction));
        assertThat(browser.texts(STACK_LINE)).singleElement().asString().startsWith(instruction);
    }

    @Test
    void theFirstScreenSaysThatTheProgramCrashedAndWhatWasCounted() {
        assertThat(browser.texts("#ending")).containsExactly("crashed");
        assertThat(browser.find("#failure").getText()).contains("IllegalStateException: sold out", "Shop.main");
        assertThat(browser.find("#scope").getText()).contains("JDK");
        assertThat(List.of("#failure", "#scope")).allMatch(browser::isInView);
    }

    @Test
    void aMethodHasAnAddressAndBackReturnsToTheTable() {
        select("twice");
        String address = String.valueOf(browser.evaluate("location.href"));
        assertThat(browser.isInView("#method-name")).isTrue();
        assertThat(browser.isInView("#search")).isFalse();

        browser.back();
        assertThat(browser.isInView("#search")).isTrue();

        browser.open(address);
        assertThat(browser.texts("#method-name")).containsExactly("Shop.twice(I)I");
        assertThat(browser.isInView("#method-name")).isTrue();
    }

    @Test
    void theSourceIsOfTheVersionThatRan() {
        select("Release.number");

        assertThat(browser.find("#source-listing").getText()).contains("return 11;");
    }

    @Test
    void aConstantShowsItsLetters() {
        stepTo("greet", "ldc");

        for (String place : List.of("#bytecode-listing", "#ssa-listing", "#registers-listing", "#graph", ".operands")) {
            assertThat(browser.texts(place)).singleElement().asString().contains("\"café 東京 \\\\u00e9\"");
        }
    }

    @Test
    void aLargeGraphIsShownWholeWithItsEdgesLabelledAndCanBeZoomedAndPanned() {
        select("price");
        String overflow =
                "document.getElementById('graph').scrollHeight - document.getElementById('graph').clientHeight";

        assertThat(browser.texts("#graph .label"))
                .contains("case 1", "case 40", "default", "catch ArithmeticException");
        assertThat(browser.evaluate(overflow)).isEqualTo(0L);

        browser.click("#zoom-full");
        browser.drag("#graph", -150);
        assertThat((Long) browser.evaluate("Math.round(document.getElementById('graph').scrollTop)"))
                .isPositive();

        browser.click("#zoom-fit");
        assertThat(browser.evaluate(overflow)).isEqualTo(0L);
    }

    @Test
    void anObjectHasOneNumberOnBothMachines() {
        // To the register machine main's arguments are dead, so it has seen one object fewer.
        stepTo("link", "areturn");

        assertThat(browser.texts("#stack-machine .locals .value")).containsExactly("Shop$Item#3", "Shop$Item#4");
        assertThat(browser.texts(".machine .event")).containsExactly("returns Shop$Item#4", "returns Shop$Item#4");
    }

    @Test
    void aReturnedValueShowsOnTheCallersOperandStack() {
        stepTo("twice", "ireturn");

        assertThat(browser.texts(".operands .value")).containsExactly("42");
        assertThat(browser.texts("#stack-machine h4")).anyMatch(title -> title.contains("stack of Shop.main"));
    }

    @Test
    void aCaughtExceptionShowsOnTheOperandStack() {
        stepTo("price", "idiv");

        assertThat(browser.texts(".operands .value")).singleElement().asString().startsWith("ArithmeticException#");
    }

    @Test
    void aDeadRegisterHasAMarkThatTheLegendExplains() {
        stepTo("Shop.main", "newarray");

        assertThat(browser.texts(".registers .empty .value")).isNotEmpty().containsOnly("†");
        assertThat(browser.find("#stepper-legend").getText()).contains("† is a dead register");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public static void main(String[] args) {                               | Shop.main(String[])
            static <T> int count(Map<String, List<T>> stock, String... names)      | Shop.count(Map, String[])
            Shop.repeat(int, int)                                                  | Shop.repeat(int, int)
            new Shop.Item()                                                        | Shop$Item.<init>()
            Shop::twice                                                            | Shop.twice(int)
            repeat(II)I                                                            | Shop.repeat(int, int)
            """)
    void aMethodIsFoundAsItIsWrittenInJava(String query, String method) {
        browser.search(query);

        assertThat(browser.texts(METHOD_NAMES)).containsExactly(method);
    }

    @Test
    void aMethodWithOtherParametersIsNotFound() {
        browser.search("repeat(int)");

        assertThat(browser.texts(METHOD_NAMES)).isEmpty();
    }

    @Test
    void sortingShowsTheTopOfTheTable() {
        String scrolled = "Math.round(document.getElementById('method-table').scrollTop)";
        browser.evaluate("document.getElementById('method-table').scrollBy(0, 999)");
        assertThat((Long) browser.evaluate(scrolled)).isPositive();

        browser.evaluate("document.querySelector('#method-headings button').click()");

        assertThat(browser.evaluate(scrolled)).isEqualTo(0L);
    }

    @Test
    void theArrowKeysAreLeftAloneOutsideTheStepper() {
        browser.evaluate("addEventListener('keydown', event => window.captured ||= event.defaultPrevented)");

        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ARROW_LEFT, Keys.ARROW_RIGHT);

        assertThat(browser.evaluate("window.captured")).isEqualTo(false);
        assertThat(browser.find("#position").getDomProperty("value")).isEqualTo("0");
    }

    @Test
    void aPhoneShowsTheTablesAndTheCodeWithoutScrollingSideways() {
        browser.open(shop, NARROW);
        select("repeat");

        for (String part : List.of("html", "nav", "#method-table", "#pass-view .table", "#bytecode-listing")) {
            assertThat(browser.evaluate("(e => e.scrollWidth - e.clientWidth)(document.querySelector('" + part + "'))"))
                    .as(part)
                    .isEqualTo(0L);
        }
        assertThat(browser.find("#bytecode-listing").getSize().getWidth()).isGreaterThan(NARROW * 3 / 4);
    }

    @Test
    void eachChangeOfAPassIsMarkedWithWhatItSaved() {
        select("repeat");

        // The product is taken once and not 100 times.
        assertThat(browser.texts("#pass-rows [aria-current=true] td")).containsExactly("licm", "−1 +1", "−99", "−99");
        assertThat(browser.texts("#pass-listing :is(.gone, .fresh) .text"))
                .hasSize(2)
                .allMatch(line -> line.contains("imul"));
        assertThat(browser.texts("#pass-listing strong")).containsExactly("−99");

        browser.click("#pass-rows button");
        assertThat(browser.texts("#pass-listing :is(.gone, .fresh)")).isEmpty();
    }
}
