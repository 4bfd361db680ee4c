package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlankingTest {
    @Test
    void matchesGoHoweverTheyAreWrittenAndOtherBytesStay() throws IOException {
        ByteArrayOutputStream sink = new ByteArrayOutputStream();
        try (OutputStream blanking = Blanking.of(List.of("\\d+ ms$", "^id=\\w+"), sink)) {
            for (String piece : List.of("took 1", "2 ms\nid=a7 \n\u00ff\u00fe\n", "3 ms")) {
                blanking.write(piece.getBytes(ISO_8859_1));
            }
        }
        assertThat(sink.toString(ISO_8859_1)).isEqualTo("took \n \n\u00ff\u00fe\n");
    }
}
