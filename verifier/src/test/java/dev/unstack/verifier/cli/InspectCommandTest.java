package dev.unstack.verifier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final Path DISPATCH = Path.of("../examples/Dispatch.java");

    private static String inspect(Object... words) {
        Invocation run = Invocation.of(
                Stream.concat(Stream.of("inspect"), Stream.of(words)).toArray());
        assertThat(run.status()).as(run.err()).isZero();
        return run.out().replaceAll(" {2,}", " | ");
    }

    @Test
    void showsTheSizesThatJavapDoes() {
        assertThat(inspect(Samples.ARITHMETIC)).contains("compute()I | 2 | 4 | 17");
    }

    @Test
    void aReferenceResolvesToTheClassThatDeclaresIt() {
        assertThat(inspect("../examples/Student.java"))
                .containsPattern("method \\| Person.describe, vtable slot \\d+ \\| Student.describe\\(\\)")
                .containsPattern("\\d+ \\| describe\\(\\)\\S+ \\| inherited from Person")
                .contains("study(II)I | new", "Learner.study(II)I | Student.study")
                .doesNotContain("slot -1");
    }

    @Test
    void tellsBoundCallsFromDispatchedOnes() {
        assertThat(inspect(DISPATCH))
                .contains("bound statically to Dispatch.pick")
                .containsPattern("dispatched through vtable slot \\d+, Dispatch\\$Rectangle.name")
                .contains("dispatched through the interface table for java.util.List.add")
                .contains("linked by LambdaMetafactory.metafactory");
        assertThat(inspect("--class", "Dispatch$Square", DISPATCH))
                .contains("overrides Dispatch$Rectangle", "bound statically to Dispatch$Rectangle.name");
    }

    @Test
    void runsNothingAndShowsWhatDoesNotResolve(@TempDir Path folder) throws IOException {
        Path marker = folder.resolve("ran");
        String source = "class A { static { new java.io.File(\"%s\").mkdir(); }"
                + " public static void main(String[] a) { Gone.call(); } }"
                + " class Gone { static void call() {} }";
        SourceCompiler.compile(Path.of("A.java"), source.formatted(marker), List.of())
                .writeTo(folder);
        Files.delete(folder.resolve("Gone.class"));

        assertThat(inspect("-cp", folder, "A")).contains("fails: java.lang.NoClassDefFoundError: Gone");
        assertThat(marker).doesNotExist();
    }
}
