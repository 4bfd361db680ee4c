package dev.unstack.verifier.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class CaptureTest {
    private static final int CHUNKS = 6;

    private static Output capture(ChunkStore store, int changedAt) throws IOException {
        byte[] bytes = new byte[CHUNKS * Output.CHUNK_BYTES];
        bytes[changedAt] = 1;
        Capture capture = new Capture("output", store);
        capture.write(bytes);
        return capture.output();
    }

    @Test
    void manyRunsKeepOneCopyAndTheChunkWhereTheyPart() throws IOException {
        try (ScratchFolder folder = new ScratchFolder()) {
            ChunkStore store = new ChunkStore(folder);
            Output first = capture(store, 0);
            assertThat(capture(store, 0)).isEqualTo(first);
            assertThat(folder.path().toFile().list()).hasSize(CHUNKS - 2);

            byte[] bytes = first.open().readAllBytes();
            int changed = 2 * Output.CHUNK_BYTES + 7;
            bytes[changed] = 9;
            Capture other = new Capture("output", store);
            other.write(bytes);

            assertThat(other.output()).isNotEqualTo(first);
            assertThat(other.output().open().readAllBytes()[changed]).isEqualTo((byte) 9);
            assertThat(folder.path().toFile().list()).hasSize(CHUNKS - 1);
        }
    }

    @Test
    void aDifferenceFarPastWhatIsKeptStillCounts() throws IOException {
        int far = 3 * Output.CHUNK_BYTES;
        assertThat(capture(null, far)).isEqualTo(capture(null, far)).isNotEqualTo(capture(null, far + 1));
    }

    @Test
    void aFolderThatCannotBeWrittenIsNamed() throws IOException {
        ScratchFolder gone = new ScratchFolder();
        gone.close();

        assertThatThrownBy(() -> capture(new ChunkStore(gone), 0)).hasMessageContaining("the temporary folder");
    }
}
