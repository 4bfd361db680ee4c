package dev.unstack.verifier.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.compare.Comparer;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.report.ReportData.Row;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.TranslationSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    @Test
    void listsTheRegisterCodeThatRan(@TempDir Path folder) throws IOException {
        // Only a running VM knows the value, so translating main again would keep the read of the field.
        String source = """
                class Late {
                    static final int VALUE = Integer.parseInt("4321");
                    public static void main(String[] args) { System.out.println(VALUE); }
                }
                """;
        SourceCompiler.compile(Path.of("Late.java"), source, List.of()).writeTo(folder);
        ComparisonOptions options = ComparisonOptions.of(TranslationSettings.at(Level.O2))
                .withExtras(Set.of(ComparisonOptions.Extra.TRACES));

        String page = HtmlReport.of(
                Comparer.compare(Program.of(List.of(folder), "Late"), options, StandardInput.empty(), activity -> {}));

        String json = page.split("id=\"data\">", 2)[1].split("</script>", 2)[0];
        List<Row> rows = new Gson()
                .fromJson(json, ReportData.class).methods().stream()
                        .filter(method -> method.name().equals("Late.main"))
                        .flatMap(method -> method.listing().registers().stream())
                        .toList();
        assertThat(rows).anyMatch(row -> row.text().contains("4321")).allMatch(row -> row.count() == 1);
    }
}
