package dev.unstack.verifier.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.verifier.grade.Grade;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * The marks of a class, as text, JSON and CSV.
 *
 * @param files the submissions
 * @param grades one for each of them
 */
public record GradeReport(List<Path> files, List<Grade> grades) {
    public void printTable(PrintStream out) {
        Table table = new Table("submission", "marks", "reason").allText();
        for (int i = 0; i < files.size(); i++) {
            Grade grade = grades.get(i);
            table.row(files.get(i).toString(), String.format(Locale.ROOT, "%5d", grade.marks()), grade.reason());
        }
        table.print(out);
    }

    public void printEvidence(PrintStream out) {
        for (int i = 0; i < files.size(); i++) {
            if (!grades.get(i).evidence().isEmpty()) {
                out.println();
                feedback(i).lines().map(Table::printable).forEach(out::println);
            }
        }
    }

    /** All that one student is to be told. */
    public String feedback(int index) {
        return files.get(index).getFileName() + ": "
                + grades.get(index).toString().strip() + "\n";
    }

    public JsonObject json() {
        JsonArray submissions = new JsonArray();
        for (int i = 0; i < files.size(); i++) {
            Grade grade = grades.get(i);
            JsonObject entry = new JsonObject();
            entry.addProperty("file", files.get(i).toString());
            entry.addProperty("correct", grade.correct());
            entry.addProperty("marks", grade.marks());
            entry.addProperty("reason", grade.reason());
            JsonArray evidence = new JsonArray();
            grade.evidence().forEach(evidence::add);
            entry.add("evidence", evidence);
            submissions.add(entry);
        }
        JsonObject report = Json.newReport();
        report.add("submissions", submissions);
        return report;
    }

    public String csv() throws IOException {
        return Csv.of(printer -> {
            printer.printRecord("file", "correct", "marks", "reason");
            for (int i = 0; i < files.size(); i++) {
                Grade grade = grades.get(i);
                printer.printRecord(
                        Csv.asText(files.get(i).toString()),
                        grade.correct(),
                        grade.marks(),
                        Csv.asText(grade.reason()));
            }
        });
    }
}
