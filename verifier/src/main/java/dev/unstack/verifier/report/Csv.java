package dev.unstack.verifier.report;

import java.io.IOException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** What all CSV reports share. */
final class Csv {
    /** A spreadsheet takes a cell that starts with one of these for a formula, and a class name may. */
    private static final String FORMULA_STARTS = "=+-@\t\r";

    /** Prints the records of a report. */
    interface Records {
        void printOn(CSVPrinter printer) throws IOException;
    }

    private Csv() {}

    static String of(Records records) throws IOException {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = printerOn(text)) {
            records.printOn(printer);
        }
        return text.toString();
    }

    static CSVPrinter printerOn(Appendable out) throws IOException {
        return new CSVPrinter(out, CSVFormat.RFC4180);
    }

    /** A cell that a spreadsheet keeps as text. */
    static String asText(String cell) {
        return !cell.isEmpty() && FORMULA_STARTS.indexOf(cell.charAt(0)) >= 0 ? "'" + cell : cell;
    }
}
