package dev.unstack.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the README of {@code examples/course} on a copy of it. That installs Unstack in the local repository. */
@Tag("slow")
class CourseTest {
    private static final Path ROOT = Path.of("..");

    private Path course;

    @BeforeAll
    static void install() throws IOException, InterruptedException {
        Ended install = maven(ROOT, "install", "-Dquick", "-pl", "verifier", "-am");
        assertThat(install.status()).as(install.printed()).isZero();
    }

    @BeforeEach
    void copyTheCourse(@TempDir Path folder) throws IOException {
        course = folder.resolve("a course");
        FileUtils.copyDirectory(
                ROOT.resolve("examples/course").toFile(),
                course.toFile(),
                file -> !file.getName().equals("target"));
    }

    private static Ended maven(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("mvn", "--batch-mode", "--quiet"));
        command.addAll(List.of(arguments));
        return Ended.run(command, folder);
    }

    @Test
    void theSolutionsGetFullMarksAndMakeAPlugIn() throws IOException, InterruptedException {
        Ended build = maven(course, "package", "-Dpasses=solutions", "-Dgenerated=200");

        assertThat(build.printed())
                .contains("course-lvn: 100/100", "course-dce: 100/100", "course-licm: 100/100")
                .contains("front end: 100/100", "SSA: 100/100", "course-nulls: 100/100", "allocator: 100/100");
        assertThat(build.status()).isZero();
        var log = new ByteArrayOutputStream();
        var stream = new PrintStream(log, true, StandardCharsets.UTF_8);
        String plugin = course.resolve("target/solutions/course.jar").toString();
        List<String> words = List.of(
                "compare",
                "--machine=register-6",
                "--plugin",
                plugin,
                course.resolve("programs/Traps.java").toString());
        assertThat(Main.execute(words, InputStream.nullInputStream(), stream, stream))
                .as("%s", log)
                .isZero();
    }

    @Test
    void neitherAStarterNorAWrongPassGetsMarks() throws IOException, InterruptedException {
        Path submitted = course.resolve("src/main/java/course/DeadCodeElimination.java");
        String solution = Files.readString(course.resolve("src/solutions/java/course/DeadCodeElimination.java"));
        String dropsDivisions = "(instruction.isPure() || instruction.opcode().name().equals(\"IDIV\"))";
        Files.writeString(submitted, solution.replace("instruction.isPure()", dropsDivisions));

        Ended build = maven(course, "test", "-Dgenerated=2");

        assertThat(build.printed())
                .contains("course-lvn: 0/100, correct", "course-licm: 0/100, correct")
                .contains("course-dce: 0/100, it changes what Traps.java does", "shrunk");
        assertThat(build.status()).isNotZero();
    }
}
