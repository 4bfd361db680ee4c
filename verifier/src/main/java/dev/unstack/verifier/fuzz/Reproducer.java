package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.compare.diagnose.Culprit;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Transformed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A program on which machines differ, and what is known of the cause.
 *
 * @param groups a sentence that says who agrees with whom
 * @param originalSize the bytecodes that the program had before it was shrunk
 * @param after the files that a tool has made of it; none if the tool failed, or if no tool is tested
 */
public record Reproducer(
        ClassFiles classes,
        DifferingPair pair,
        String groups,
        Diagnosis diagnosis,
        int originalSize,
        Map<String, byte[]> after) {
    /** A program on which engines differ. */
    public Reproducer(ClassFiles classes, DifferingPair pair, String groups, Diagnosis diagnosis, int originalSize) {
        this(classes, pair, groups, diagnosis, originalSize, Map.of());
    }

    public Symptom symptom() {
        return Symptom.of(pair.expected(), pair.actual());
    }

    /** The difference in a few words. */
    public String title() {
        if (pair.suspect() instanceof Transformed) {
            return "the tool " + symptom().text();
        }
        Culprit culprit = passAtFault();
        String suspect = culprit == null ? pair.suspect().name() : "pass " + culprit.pass();
        if (pair.actual().ending() == Ending.FAILED) {
            return suspect + " " + pair.actual().summary();
        }
        return culprit == null ? suspect + " differs from " + pair.reference().name() : suspect + " changes a result";
    }

    /** Null if the interpreter runs the same passes correctly: then they have only exposed a fault of the JIT. */
    public @Nullable Culprit passAtFault() {
        return diagnosis.miscompiled() == null ? diagnosis.culprit() : null;
    }

    /** The bytecodes in the method at fault, if one is known. */
    public OptionalInt sizeOfMethodAtFault() {
        MethodId id = diagnosis.method();
        byte[] bytes = id == null ? null : classes.read(id.owner());
        MethodInfo method =
                id == null || bytes == null ? null : ClassFile.parse(bytes).method(id.name(), id.descriptor());
        return method == null || method.code() == null
                ? OptionalInt.empty()
                : OptionalInt.of(method.requireCode().instructionCount());
    }

    /** Everything that a person needs, bar the code. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(title(), groups));
        pair.lines().forEach(line -> lines.add("  " + line));

        OwnEngine machine = pair.translating();
        if (machine != null && !machine.hasStandardPasses()) {
            lines.add("Passes that are needed to show it: "
                    + (machine.passNames().isEmpty() ? "none" : String.join(", ", machine.passNames())));
        }
        if (!diagnosis.lines().isEmpty()) {
            lines.add("");
            lines.addAll(diagnosis.lines());
        }
        return lines;
    }
}
