package dev.unstack.verifier.grade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.EngineJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Marks the answers in {@code examples/course} in this process, on the written programs alone. {@code CourseTest} does
 * it as a student would.
 */
class CourseAssignmentsTest {
    private static final Path COURSE = Path.of("..", "examples", "course");

    /** For each solution, a line and a typical mistake in its place. */
    private static final Map<String, List<String>> MISTAKES = Map.of(
            "MethodCompiler.java", List.of("isAnd ? whenFalse : right);", "right);"),
            "IntoSsa.java", List.of("pending.add(join);", ""),
            "NonNull.java", List.of("met.retainAll(second);", "met.addAll(second);"),
            "GraphColouring.java",
                    List.of("separate(variable, liveness.variables(liveness.liveIn(block)), neighbours);", ""));

    @TempDir
    static Path scratch;

    @BeforeAll
    static void compileTheAnswers() throws IOException {
        Path wrong = Files.createDirectories(scratch.resolve("wrong-sources"));
        PathUtils.copyDirectory(COURSE.resolve("src/solutions/java/course"), wrong);
        for (Map.Entry<String, List<String>> mistake : MISTAKES.entrySet()) {
            Path file = wrong.resolve(mistake.getKey());
            String right = Files.readString(file);
            assertThat(right).containsOnlyOnce(mistake.getValue().get(0));
            Files.writeString(
                    file,
                    right.replace(mistake.getValue().get(0), mistake.getValue().get(1)));
        }
        compile("solution", COURSE.resolve("src/solutions/java/course"));
        compile("starter", COURSE.resolve("src/main/java/course"));
        compile("wrong", wrong);
    }

    private static void compile(String answer, Path sources) throws IOException {
        Path classes = Files.createDirectories(scratch.resolve(answer));
        PathUtils.copyDirectory(COURSE.resolve("src/main/resources"), classes);
        List<String> words =
                new ArrayList<>(List.of("-proc:none", "-cp", EngineJvm.engineClassPath(), "-d", classes.toString()));
        for (Path folder : List.of(sources, COURSE.resolve("src/given/java/course"))) {
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(file -> words.add(file.toString()));
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(String[]::new)))
                .isZero();
    }

    private static Grade grade(Examiner examiner, String answer) {
        Watchdog patient = new Watchdog(Duration.ofHours(1), late -> {}, () -> {});
        AtomicReference<Grade> early = new AtomicReference<>();
        try {
            // The evidence takes long to shrink, and the marks are known before that.
            return examiner.examine(new Submission(scratch.resolve(answer), patient), grade -> {
                early.set(grade);
                throw new CancellationException();
            });
        } catch (CancellationException known) {
            return early.get();
        } catch (Rejection rejection) {
            return rejection.grade();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FRONT_END | mini/Primes | mini/Corners | 55 | expected the block to end | it changes what Corners.java does
            SSA | Sorting | Traps | 40 | found the mutable variable | the variable holds
            PASSES | Guards | Traps | 14 | saves 0.0% | it changes what Guards.java does
            ALLOCATOR | Sorting | Traps | 85 | saves 0.0% | should hold
            """)
    void onlyTheSolutionGetsMarks(
            Stage stage, String scored, String checked, int goal, String starterReason, String wrongReason)
            throws IOException {
        assertThat(Files.readString(COURSE.resolve("src/test/java/course/AssignmentsTest.java")))
                .contains("\"" + scored + ".java\", " + goal + ")");
        List<Exercise> exercises = new ArrayList<>();
        for (String program : List.of(scored, checked)) {
            Path source = COURSE.resolve("programs/" + program + ".java");
            exercises.add(Exercise.compile(source, stage, scratch.resolve(stage + program)));
        }
        Examiner examiner = new Examiner(new Rules(stage, goal, List.of("course-nulls"), 6, 0, 0, 0), exercises);

        Grade solution = grade(examiner, "solution");
        Grade starter = grade(examiner, "starter");
        Grade wrong = grade(examiner, "wrong");

        assertThat(solution.marks()).as("%s", solution).isEqualTo(100);
        assertThat(starter.toString()).startsWith("0/100").contains(starterReason);
        assertThat(wrong.correct()).isFalse();
        assertThat(wrong.toString()).startsWith("0/100").contains(wrongReason);
    }
}
