package course;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** One test for each assignment. Each goal is a little below what the worked solution saves. */
class AssignmentsTest {
    @Test
    void valueNumbering() throws IOException {
        new Grader(new LocalValueNumbering()).grade("Repeats", 18);
    }

    @Test
    void deadCode() throws IOException {
        new Grader(new DeadCodeElimination()).grade("Leftovers", 20);
    }

    @Test
    void codeMotion() throws IOException {
        new Grader(new LoopInvariantCodeMotion()).grade("Invariants", 38);
    }
}
