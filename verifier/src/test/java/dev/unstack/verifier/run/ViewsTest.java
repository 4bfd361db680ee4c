package dev.unstack.verifier.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.files.Change;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsTest {
    private ScratchFolder scratch;
    private Views views;
    private Path file;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        scratch = new ScratchFolder();
        views = new Views(scratch.path());
        file = folder.toRealPath().resolve("answer");
    }

    @AfterEach
    void close() throws IOException {
        scratch.close();
    }

    private Outcome write(Contender contender, String text) {
        return views.isolation().keeping(true).runHere(contender, List.of(), () -> {
            try {
                Files.writeString(file, text);
                return Outcome.exited(0);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private long viewsOnDisk() throws IOException {
        try (Stream<Path> folders = Files.list(scratch.path())) {
            return folders.count();
        }
    }

    @Test
    void theFirstRunOfTheRealJvmIsMadeRealEvenOnAnInterruptedThread() throws IOException {
        write(OwnEngine.STACK, "stack");
        write(HostJvm.current(), "java");
        IntStream.range(0, 20).forEach(rerun -> write(HostJvm.current(), "rerun " + rerun));
        assertThat(file).doesNotExist();

        Thread.currentThread().interrupt();
        views.commit();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasContent("java");
    }

    @Test
    void runsThatLeaveTheSameFilesAgreeAndShareOneCopy() throws IOException {
        Outcome first = write(OwnEngine.STACK, "same");
        Outcome second = write(OwnEngine.STACK, "same");

        assertThat(second.agreesWith(first)).isTrue();
        assertThat(viewsOnDisk()).isOne();
        Change change = second.files().changes().get(0);
        assertThat(second.files().contentOf(change)).hasContent("same");
        assertThat(write(OwnEngine.STACK, "other").agreesWith(first)).isFalse();
    }

    @Test
    void theDiskDoesNotFillWithTheFilesOfManyRuns() throws IOException {
        IntStream.range(0, 50).forEach(run -> write(OwnEngine.STACK, "run " + run));

        assertThat(viewsOnDisk()).isLessThan(10);
    }

    @Test
    void aConfinedRunThatTriesToStartAProcessCountsForNothing() {
        Outcome outcome = views.isolation().confining().runHere(OwnEngine.STACK, List.of(), () -> {
            try {
                return Outcome.returned(new ProcessBuilder("true").start());
            } catch (IOException refused) {
                return Outcome.exited(0);
            }
        });

        assertThat(outcome.summary()).isEqualTo("gives up: it may not use a child process");
    }
}
