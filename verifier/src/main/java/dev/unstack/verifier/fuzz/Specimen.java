package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.trial.Entry;
import dev.unstack.verifier.trial.Subject;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A program whose classes can be changed and run again.
 *
 * @param staging makes any version of the classes ready to run; that may spoil the subject that it made before
 * @param isEditable whether shrinking may change the code of a method
 */
public record Specimen(ClassFiles classes, Function<ClassFiles, Subject> staging, Predicate<MethodId> isEditable) {
    private static final Entry GENERATED_ENTRY = new Entry.Call(
            new MethodId(GeneratedProgram.MAIN_CLASS, GeneratedProgram.ENTRY_METHOD, GeneratedProgram.ENTRY_DESCRIPTOR),
            List.of());

    /** A trial skips {@code main}, which must stay as it is for the saved program to print its result. */
    public static Specimen of(GeneratedProgram program) {
        return new Specimen(
                new ClassFiles(program.classes()),
                classes -> Subject.of(classes, GENERATED_ENTRY),
                method -> !method.name().equals("main"));
    }

    public Subject subject() {
        return staging.apply(classes);
    }

    Specimen with(ClassFiles others) {
        return new Specimen(others, staging, isEditable);
    }
}
