package dev.unstack.conformance.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.parallel.ResourceLock;

/** Tests that use reports in one Chromium. Each also fails on a script error or an attempt to load anything. */
@ResourceLock("browser")
abstract class PageTest {
    static final int WIDE = 1400;
    static final int NARROW = 375;

    static final String STACK_LINE = "#stack-machine .current .text";
    static final String METHOD_NAMES = "#method-rows button";

    static Browser browser;

    @BeforeAll
    static void startBrowser() {
        if (browser == null) {
            browser = Browser.startOrSkip();
            Runtime.getRuntime().addShutdownHook(new Thread(browser::close));
        }
    }

    @AfterEach
    void thePageHadNothingToComplainOf() {
        assertThat(browser.complaints()).isEmpty();
        assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    /** Has {@code compare} write a report, and end with a status. */
    static Path report(Path html, int status, String... arguments) {
        List<String> words = new ArrayList<>(List.of("compare", "--no-host", "--html", html.toString()));
        words.addAll(List.of(arguments));
        var log = new ByteArrayOutputStream();
        var stream = new PrintStream(log, true, UTF_8);
        assertThat(Main.execute(words, InputStream.nullInputStream(), stream, stream))
                .as("%s", log)
                .isEqualTo(status);
        return html;
    }

    static void select(String search) {
        browser.search(search);
        browser.click(METHOD_NAMES);
    }
}
