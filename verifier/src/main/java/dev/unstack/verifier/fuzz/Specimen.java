package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Runner;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A program whose classes can be changed and run again.
 *
 * @param staging makes any version of the classes ready to run; that may spoil the runner that it made before
 * @param isEditable whether shrinking may change the code of a method
 */
public record Specimen(
        ClassFiles classes, String mainClass, Function<ClassFiles, Runner> staging, Predicate<MethodId> isEditable) {
    /** A run skips {@code main}, which must stay as it is for the saved program to print its result. */
    private static final MethodId GENERATED_ENTRY =
            new MethodId(GeneratedProgram.MAIN_CLASS, GeneratedProgram.ENTRY_METHOD, GeneratedProgram.ENTRY_DESCRIPTOR);

    public static Specimen of(GeneratedProgram program) {
        return of(program, null);
    }

    /** A generated program, which runs in this process; on a real JVM too, unless there are others for that. */
    public static Specimen of(GeneratedProgram program, @Nullable Processes realJvms) {
        return new Specimen(
                new ClassFiles(program.classes()),
                GeneratedProgram.MAIN_CLASS,
                classes -> runnerOf(classes, realJvms),
                method -> !method.name().equals("main"));
    }

    public static InProcess runnerOf(ClassFiles generated, @Nullable Processes realJvms) {
        InProcess runner = InProcess.of(generated, new Entry.Call(GENERATED_ENTRY, List.of()));
        return realJvms == null ? runner : runner.withRealJvm(realJvms.callerOf(generated, GENERATED_ENTRY));
    }

    /** This program under the conditions of a judgement. */
    Specimen conditionedAs(Judgement judgement) {
        return new Specimen(classes, mainClass, staging.andThen(judgement::conditioned), isEditable);
    }

    public Runner runner() {
        return staging.apply(classes);
    }
}
