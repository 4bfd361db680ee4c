package dev.unstack.verifier.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CsvTest {
    @Test
    void aNameThatLooksLikeAFormulaStaysText() {
        assertThat(Csv.asText("=SUM.run()V")).isEqualTo("'=SUM.run()V");
        assertThat(Csv.asText("Sum.run()V")).isEqualTo("Sum.run()V");
    }
}
