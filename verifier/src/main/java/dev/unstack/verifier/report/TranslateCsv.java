package dev.unstack.verifier.report;

import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.report.listing.Tally;
import dev.unstack.verifier.report.listing.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** What {@code translate --csv} writes: a row for each method, as its class is translated. */
public final class TranslateCsv {
    private static final List<String> FIGURES =
            List.of(Metric.STATIC_INSTRUCTIONS.key(), Metric.CODE_BYTES.key(), "frameSlots");

    private final CSVPrinter printer;
    private final Target target;

    /** Writes the headings. */
    public TranslateCsv(Appendable out, Target target) throws IOException {
        this.printer = Csv.printerOn(out);
        this.target = target;
        List<String> headings =
                new ArrayList<>(List.of("class", "method", "descriptor", "machine", "level", "encoding"));
        FIGURES.forEach(figure -> headings.add("stack." + figure));
        headings.addAll(FIGURES);
        headings.addAll(List.of("failure", "notCounted"));
        printer.printRecord(headings);
    }

    public void add(Tally oneClass) {
        try {
            for (Tally.Row row : oneClass.rows()) {
                print(row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void print(Tally.Row row) throws IOException {
        printer.print(Csv.asText(row.method().owner().replace('/', '.')));
        printer.print(Csv.asText(row.method().name()));
        printer.print(row.method().descriptor());
        printer.print(target.machine().name());
        printer.print(target.level().substring(1));
        printer.print(target.encoding().key());
        print(row.stack());
        print(row.machine());
        printer.print(row.failure() == null ? null : Csv.asText(row.failure()));
        printer.print(TranslateSummary.NOT_COUNTED);
        printer.println();
    }

    private void print(Tally.@Nullable Measured code) throws IOException {
        printer.print(code == null ? null : code.size().instructions());
        printer.print(code == null ? null : code.size().bytes());
        printer.print(code == null ? null : code.frameSlots());
    }
}
