package dev.unstack.verifier.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import dev.unstack.verifier.run.Transformed;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final Launcher NO_RUNS = (classPath, mainClass) -> (contender, limits) -> Outcome.exited(0);

    private int runs;

    /** A tool that copies, but fails as given on a jar that has the program of this index. */
    private Batches failingOn(int index, Outcome failure) throws IOException {
        Tool tool = (in, out, time) -> {
            runs++;
            if (Jars.read(in).containsKey(Batches.packageOf(index) + "/Main.class")) {
                return failure;
            }
            Files.copy(in, out);
            return Outcome.exited(0);
        };
        return new Batches(tool, "p.Main", null, () -> false);
    }

    private static Map<Integer, String> failuresAmong(int programs, Batches batches) {
        Map<Integer, String> failures = new HashMap<>();
        List<Integer> visited = new ArrayList<>();
        batches.visit(Collections.nCopies(programs, Subject.trivial("p.Main")), NO_RUNS, (index, versions) -> {
            Outcome after = versions.run(Transformed.byTool(HostJvm.current()), Limits.NONE);
            if (!after.isComplete()) {
                failures.put(index, after.summary());
            }
            return visited.add(index);
        });
        assertThat(visited).hasSize(programs).doesNotHaveDuplicates();
        return failures;
    }

    private static Outcome complaining(String text) {
        return Outcome.exited(1).printing(Output.NONE, Output.of(text));
    }

    @Test
    void halvingFindsTheProgramThatHangsTheTool() throws IOException {
        Batches batches = failingOn(21, Outcome.outOfTime(Duration.ofSeconds(1)));

        assertThat(failuresAmong(32, batches)).containsExactly(Map.entry(21, "fails with a hang"));
        assertThat(runs)
                .as("one to try the tool, one for the batch, and two for each halving")
                .isEqualTo(2 + 2 * 5);
    }

    @Test
    void aProgramThatTheFailureNamesIsTriedFirst() throws IOException {
        Batches batches = failingOn(21, complaining("""
                Reading p0003.Main
                Exception in thread "main" java.lang.RuntimeException: cannot optimise p0021/Main
                \tat tool.Main.main(Main.java:3)
                Caused by: java.lang.IndexOutOfBoundsException: Index 7 out of bounds for length 2
                \tat java.base/java.util.ArrayList.get(ArrayList.java:427)
                \tat tool.Folder.fold(Folder.java:30)
                """));

        assertThat(failuresAmong(32, batches))
                .containsExactly(Map.entry(21, "fails with IndexOutOfBoundsException in tool.Folder.fold"));
        assertThat(runs).isEqualTo(4);
    }

    @Test
    void aFailureThatNamesTheWrongProgramDoesNotPutTheBlameOnIt() throws IOException {
        Batches batches = failingOn(21, complaining("error: line 12 of /tmp/x/p0020/Main.java is odd"));

        assertThat(failuresAmong(32, batches))
                .containsExactly(Map.entry(21, "fails with exit status 1: error: line of is odd"));
    }
}
