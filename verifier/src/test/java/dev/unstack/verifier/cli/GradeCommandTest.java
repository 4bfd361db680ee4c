package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.run.EngineJvm;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GradeCommandTest {
    private static final Path PROGRAM = Path.of("..", "examples", "course", "programs", "Repeats.java");

    @TempDir
    Path folder;

    /** A jar with one pass, whose {@code run} has this body and then returns. */
    private Path submission(String name, String body) throws IOException {
        Path source = Files.writeString(folder.resolve("Answer.java"), """
                import dev.unstack.translator.ir.*;
                import dev.unstack.translator.pass.*;
                public class Answer implements Pass {
                    static final java.util.List<long[]> KEPT = new java.util.ArrayList<>();
                    public String name() { return "answer"; }
                    public boolean run(Function f, PassContext c) {
                        try { if (f != null) { %s } } catch (java.io.IOException | InterruptedException e) { }
                        return true;
                    }
                    static void mayFail() throws java.io.IOException, InterruptedException {}
                }
                """.formatted("mayFail(); " + body));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", EngineJvm.engineClassPath(), source.toString()))
                .isZero();
        Path jar = folder.resolve(name + ".jar");
        try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("Answer.class"));
            Files.copy(folder.resolve("Answer.class"), out);
            out.putNextEntry(new JarEntry("META-INF/services/" + Pass.class.getName()));
            out.write("Answer".getBytes(StandardCharsets.UTF_8));
        }
        return jar;
    }

    private Invocation grade(Object... words) {
        List<Object> all = new ArrayList<>(List.of("grade", "--score", PROGRAM, "--goal", 18));
        all.addAll(List.of(words));
        return Invocation.of(all.toArray());
    }

    private List<JsonObject> submissionsIn(Path json) throws IOException {
        return JsonParser.parseString(Files.readString(json))
                .getAsJsonObject()
                .getAsJsonArray("submissions")
                .asList()
                .stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }

    @Test
    void aPassThatSpinsIsStopped() throws IOException {
        Invocation result = grade("--timeout", 1, submission("spins", "while (true) {}"));

        assertThat(result.out()).contains("0   it does not end within 1 s on Repeats.main");
    }

    @Test
    void aTornJarGetsNoMarksInEveryReport() throws IOException {
        Path torn = Files.writeString(folder.resolve("torn é.jar"), "PK");
        Path json = folder.resolve("marks.json");
        Path csv = folder.resolve("marks.csv");

        Invocation result = grade("--json", json, "--csv", csv, "--out", folder.resolve("feedback"), torn);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains("0   it is not a whole jar");
        assertThat(submissionsIn(json).get(0).get("correct").getAsBoolean()).isFalse();
        assertThat(Files.readString(csv))
                .startsWith("file,correct,marks,reason")
                .contains(",false,0,");
        assertThat(Files.readString(folder.resolve("feedback/torn é.txt"))).startsWith("torn é.jar: 0/100");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --generated=-1   | at least 0
            --registers=3    | register-K for any K from 4
            --memory=1       | at least 64 MiB
            --timeout=0      | above 0
            --stage=linker   | front-end
            -O2              | on top of -O1
            --check=Gone.java| Gone.java: no such file
            gone.jar         | gone.jar: no such submission
            """)
    void badUsageIsRefused(String word, String message) {
        Invocation result = grade(word, folder);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    @Test
    @Tag("slow")
    void noSubmissionStopsOrChangesAnother() throws IOException {
        Path idle = submission("idle", "System.out.println(\"unstack-grade {}\");");
        String emptyIdle = "java.nio.file.Files.write(java.nio.file.Path.of(\"" + idle + "\"), new byte[0]);";
        Map<Path, String> reasons = new LinkedHashMap<>();
        reasons.put(submission("writes", emptyIdle), "saves 0.0%");
        reasons.put(submission("throws", "throw new IllegalStateException(\"to do\");"), "to do");
        reasons.put(submission("exits", "System.exit(0);"), "ends the process");
        reasons.put(submission("halts", "Runtime.getRuntime().halt(7);"), "with status 7");
        reasons.put(submission("spins", "while (true) {}"), "does not end within 2 s on Repeats.main");
        reasons.put(submission("sleeps", "Thread.sleep(1 << 30);"), "does not end within 2 s");
        reasons.put(submission("eats", "while (true) KEPT.add(new long[100]);"), "uses up the heap of 64 MiB");
        reasons.put(submission("breaks", "f.entry().terminator().remove();"), "expected the block to end");
        reasons.put(idle, "saves 0.0%");
        Path json = folder.resolve("marks.json");
        List<Object> words = new ArrayList<>(List.of("--generated=2", "--timeout=2", "--memory=64", "--json", json));
        words.addAll(reasons.keySet());

        Invocation result = grade(words.toArray());

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(submissionsIn(json)).hasSize(reasons.size()).allSatisfy(entry -> {
            assertThat(entry.get("marks").getAsInt()).isZero();
            assertThat(entry.get("reason").getAsString())
                    .contains(reasons.get(Path.of(entry.get("file").getAsString())));
        });
        assertThat(idle).isNotEmptyFile();
    }

    @Test
    @Tag("slow")
    void aPassThatMiscompilesAtRandomGetsTheSameShrunkProgramEachTime() throws IOException {
        Path jar = submission("swaps", """
                for (Block b : f.blocks()) for (Instruction i : b.instructions())
                    if (i.opcode() == Opcode.LSUB && (Math.random() < 0.9 || new Object().hashCode() % 2 == 0)) {
                        Value left = i.operand(0);
                        i.setOperand(0, i.operand(1));
                        i.setOperand(1, left);
                    }
                """);

        Invocation first = grade(jar);

        assertThat(first.out()).contains("it changes what GeneratedProgram.of(", "lsub");
        assertThat(grade(jar).out()).isEqualTo(first.out());
    }

    @Test
    @Tag("slow")
    void aProgramThatDoesNotRepeatItselfIsTheTeachersMistake() throws IOException {
        Path clock = Files.writeString(
                folder.resolve("Clock.java"),
                "class Clock { public static void main(String[] a) { System.out.println(System.nanoTime()); } }");

        Invocation result = grade("--check", clock, submission("idle", ""));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("Clock.java: cannot serve to mark with");
    }
}
