package dev.unstack.verifier.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts the page's files, the chart library and the data together as one document. */
final class Page {
    private static final String ECHARTS = "/META-INF/resources/webjars/echarts/5.3.1/";
    private static final List<String> MODULES = List.of(
            "charts.js",
            "dom.js",
            "figures.js",
            "graph.js",
            "listing.js",
            "main.js",
            "passes.js",
            "search.js",
            "stepper.js",
            "table.js",
            "viewport.js");

    private Page() {}

    static String of(ReportData data) {
        String scripts = String.join(
                "\n",
                "<script type=\"importmap\">" + importMap() + "</script>",
                "<script>/*\n" + read(ECHARTS + "NOTICE") + "*/" + read(ECHARTS + "dist/echarts.common.min.js")
                        + "</script>",
                "<script type=\"application/json\" id=\"data\">" + ReportData.toJson(data) + "</script>",
                "<script type=\"module\">import \"report/main.js\";</script>");
        // The data goes in last, so that nothing in it is taken for a marker.
        return read("page.html")
                .replace("<!-- style -->", "<style>\n" + read("page.css") + "</style>")
                .replace("<!-- scripts -->", scripts);
    }

    /** Modules can import each other only by address, so each gets an address that holds its text. */
    private static String importMap() {
        Map<String, String> addresses = new LinkedHashMap<>();
        for (String module : MODULES) {
            String text = Base64.getEncoder().encodeToString(read(module).getBytes(UTF_8));
            addresses.put("report/" + module, "data:text/javascript;base64," + text);
        }
        return ReportData.toJson(Map.of("imports", addresses));
    }

    static String read(String resource) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
