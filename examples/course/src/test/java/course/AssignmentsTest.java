package course;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unstack.verifier.grade.Assignment;
import dev.unstack.verifier.grade.Grade;
import dev.unstack.verifier.grade.Stage;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** One test for each assignment, marked as {@code unstack grade} does. A goal is a little below the solution's saving. */
class AssignmentsTest {
    @Test
    void frontEnd() {
        grade("front end", assignment(Stage.FRONT_END, "mini/Primes.java", 55));
    }

    @Test
    void ssa() {
        grade("SSA", assignment(Stage.SSA, "Sorting.java", 40));
    }

    @Test
    void valueNumbering() {
        gradePass("course-lvn", "Repeats.java", 18);
    }

    @Test
    void deadCode() {
        gradePass("course-dce", "Leftovers.java", 20);
    }

    @Test
    void codeMotion() {
        gradePass("course-licm", "Invariants.java", 38);
    }

    @Test
    void dataflow() {
        gradePass("course-nulls", "Guards.java", 14);
    }

    @Test
    void allocator() {
        grade("allocator", assignment(Stage.ALLOCATOR, "Sorting.java", 85).withRegisters(6));
    }

    private static void gradePass(String name, String program, int goalPercent) {
        grade(name, assignment(Stage.PASSES, program, goalPercent).withPasses(name));
    }

    private static Assignment assignment(Stage stage, String program, int goalPercent) {
        Path scored = Path.of("programs", program);
        return Assignment.of(stage, scored, goalPercent)
                .withPrograms(scored.getParent())
                .withGenerated(Integer.getInteger("generated", Assignment.DEFAULT_GENERATED));
    }

    private static void grade(String title, Assignment assignment) {
        Grade grade = assignment.grade(Path.of(System.getProperty("submission", "target/main/classes")));
        System.out.println(title + ": " + grade);
        assertTrue(grade.marks() == Grade.FULL_MARKS, title + ": " + grade.marks() + "/100, " + grade.reason());
    }
}
