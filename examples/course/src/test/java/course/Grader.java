package course;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.Comparison;
import dev.unstack.verifier.Guest;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.junit.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Grades one pass. It gets no marks unless it keeps the behaviour of every program, and then by what it saves. */
final class Grader {
    private static final Path PROGRAMS = Path.of("programs");
    private static final int GENERATED_PROGRAMS = Integer.getInteger("generated", 40);
    private static final int FULL_MARKS = 100;

    /** Moves and constant loads are gone at this level, and nothing else: all further savings are the student's. */
    private static final TranslationOptions BASELINE = TranslationOptions.at(Level.O1);

    private final Pass pass;
    private final TranslationOptions pipeline;

    Grader(Pass pass) {
        this.pass = pass;
        this.pipeline = BASELINE.withPasses(List.of(pass));
    }

    /**
     * Prints the marks, and fails the calling test unless they are full.
     *
     * @param program the main class of the file in {@code programs/} on which savings are counted
     * @param goalPercent the share of its instructions that must be saved for full marks
     */
    void grade(String program, int goalPercent) throws IOException {
        try (Stream<Path> files = Files.list(PROGRAMS);
                Classes classes =
                        Classes.open(files.filter(Grader::isSource).sorted().toArray(Path[]::new))) {
            checkBehaviour(classes);
            Guest guest = Guest.of(classes, program);
            long before = guest.runOnRegisters(BASELINE).counts().instructions();
            long after = guest.runOnRegisters(pipeline).counts().instructions();
            double savedPercent = 100.0 * (before - after) / before;
            int marks = (int) Math.max(0, Math.min(FULL_MARKS, FULL_MARKS * savedPercent / goalPercent));
            String result = announce(
                    marks,
                    String.format(
                            Locale.ROOT,
                            "correct; %s runs %,d instructions instead of %,d, which saves %.1f%% (goal: %d%%)",
                            program,
                            after,
                            before,
                            savedPercent,
                            goalPercent));
            assertTrue(marks == FULL_MARKS, result);
        }
    }

    private static boolean isSource(Path file) {
        return file.toString().endsWith(".java");
    }

    /** The written programs go first, since a difference on one of them is easier to read. */
    private void checkBehaviour(Classes classes) {
        try {
            for (String name : classes.names()) {
                if (classes.get(name).method("main", "([Ljava/lang/String;)V") != null) {
                    Comparison both = Guest.of(classes, name).compare(pipeline);
                    assertTrue(both.agrees(), () -> "on " + name + ":\n" + both.difference());
                }
            }
            Engines engines = Engines.standard().withPipeline(pipeline).withoutJit();
            for (int seed = 0; seed < GENERATED_PROGRAMS; seed++) {
                engines.assertAgreeOn(GeneratedProgram.of(seed));
            }
        } catch (AssertionError difference) {
            announce(0, "it changes what a program does");
            throw difference;
        }
    }

    private String announce(int marks, String reason) {
        String line = pass.name() + ": " + marks + "/" + FULL_MARKS + ", " + reason;
        System.out.println(line);
        return line;
    }
}
