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

    public static Specimen of(GeneratedProgram program) {
        return of(program, null);
    }

    /**
     * A generated program, which runs in this process; on a real JVM too, unless there are others for that. A run skips
     * {@code main}, which must stay as it is for the saved program to print its result.
     */
    public static Specimen of(GeneratedProgram program, @Nullable Processes realJvms) {
        return new Specimen(
                new ClassFiles(program.classes()),
                program.mainClass(),
                classes -> runnerOf(classes, realJvms),
                method -> !method.name().equals("main"));
    }

    public static InProcess runnerOf(ClassFiles generated, @Nullable Processes realJvms) {
        String main = generated.names().stream()
                .filter(name -> ("/" + name).endsWith("/" + GeneratedProgram.MAIN_CLASS))
                .findFirst()
                .orElse(GeneratedProgram.MAIN_CLASS);
        Entry.Call entry = entryOf(main);
        InProcess runner = InProcess.of(generated, entry);
        return realJvms == null ? runner : runner.withRealJvm(realJvms.callerOf(generated, entry.method()));
    }

    /** The call that gives the result of a generated program with this main class. */
    public static Entry.Call entryOf(String mainClass) {
        String owner = mainClass.replace('.', '/');
        return new Entry.Call(
                new MethodId(owner, GeneratedProgram.ENTRY_METHOD, GeneratedProgram.ENTRY_DESCRIPTOR), List.of());
    }

    /** This program under the conditions of a judgement. */
    Specimen conditionedAs(Judgement judgement) {
        return new Specimen(classes, mainClass, staging.andThen(judgement::conditioned), isEditable);
    }

    public Runner runner() {
        return staging.apply(classes);
    }
}
