package dev.unstack.benchmarks.results;

import dev.unstack.benchmarks.Markdown;
import dev.unstack.verifier.measure.Metric;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** The applications of {@code src/dacapo}, counted with the JDK's code, as {@code compare --suite --csv} wrote them. */
record WholePrograms(List<CSVRecord> rows) {
    private static final List<Metric> COMPARED =
            List.of(Metric.INSTRUCTIONS, Metric.STATIC_INSTRUCTIONS, Metric.CODE_BYTES, Metric.FETCHED_BYTES);

    /** Figures count only if every program agrees with the real JVM. */
    static void measure(Path csv) throws IOException, InterruptedException {
        List<String> command = List.of(
                "../unstack",
                "compare",
                "--jdk",
                "--suite",
                "src/dacapo/suite.txt",
                "--csv",
                csv.toAbsolutePath().toString());
        Process suite = new ProcessBuilder(command)
                .directory(new File("conformance-tests"))
                .inheritIO()
                .start();
        if (suite.waitFor() != 0) {
            throw new IllegalStateException(String.join(" ", command) + " exits with " + suite.exitValue());
        }
    }

    static WholePrograms read(Path csv) throws IOException {
        try (CSVParser parser = CSVFormat.DEFAULT.builder().setHeader().get().parse(Files.newBufferedReader(csv))) {
            return new WholePrograms(parser.getRecords());
        }
    }

    String table() {
        List<String> headings = new ArrayList<>(List.of("Program", "Bytecodes", "In the JDK"));
        COMPARED.forEach(metric -> headings.add(metric.label()));
        StringBuilder table = new StringBuilder(Markdown.head(headings));
        for (CSVRecord row : rows) {
            if (row.get("scope").equals("program")) {
                double bytecodes = figure(row, "stack.instructions");
                String share = Markdown.number("%.0f%%", 100 * figure(row, "stack.jdkInstructions") / bytecodes);
                table.append(line(
                        List.of(row.get("name"), Markdown.number("%,.0f", bytecodes), share),
                        metric -> change(row, metric)));
            } else if (row.get("name").equals("arithmetic")) {
                table.append(line(List.of("**Mean**", "", ""), metric -> change(row, metric)));
            }
        }
        return table + line(List.of("**" + Study.NAME + "**", "", ""), Study.CHANGE::get);
    }

    private static String line(List<String> start, Function<Metric, Double> change) {
        List<String> cells = new ArrayList<>(start);
        COMPARED.forEach(metric -> cells.add(Tables.percent(change.apply(metric))));
        return Markdown.row(cells);
    }

    private static double change(CSVRecord row, Metric metric) {
        return 100 * figure(row, Results.REGISTER + ".ratio." + metric.key()) - 100;
    }

    private static double figure(CSVRecord row, String column) {
        return Double.parseDouble(row.get(column));
    }
}
