package dev.unstack.verifier.fuzz.through;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.compare.DifferingPair;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.fuzz.Symptom;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Transformed;
import dev.unstack.verifier.tool.Subject;
import dev.unstack.verifier.tool.Versions;

/**
 * A program that a tool gets wrong.
 *
 * @param specimen runs any version of it without the tool
 * @param witness the cheapest contender that shows the symptom
 * @param limits those of the program as it was given
 * @param showsPlainly whether its standard output or its ending differs, and not only its standard error
 */
public record Case(Specimen specimen, Symptom symptom, Contender witness, Limits limits, boolean showsPlainly) {
    /**
     * Takes a program whose versions have been judged to differ.
     *
     * @param isJavaSlow whether each run on the real JVM takes a process of its own
     */
    public static Case of(Specimen specimen, Versions versions, DifferingPair pair, Limits limits, boolean isJavaSlow) {
        Symptom symptom = Symptom.of(pair.expected(), pair.actual());
        boolean showsPlainly = differsPlainly(pair.expected(), pair.actual());
        Case onStack = new Case(specimen, symptom, OwnEngine.STACK, limits, showsPlainly);
        // Only an interpreter can tell at once that a program is endless.
        boolean prefersStack = isJavaSlow || pair.actual().isAtLimit();
        return prefersStack && onStack.isShownBy(versions, limits)
                ? onStack
                : new Case(specimen, symptom, pair.reference(), limits, showsPlainly);
    }

    private static boolean differsPlainly(Outcome expected, Outcome actual) {
        return !expected.endsLike(actual) || !expected.output().equals(actual.output());
    }

    Subject subjectOf(ClassFiles classes) {
        return new Subject(classes, specimen.mainClass());
    }

    /** Whether these versions, of the program or of a smaller one, go wrong in the same way. */
    public boolean isShownBy(Versions versions, Limits within) {
        if (versions.afterPath().isEmpty() != (symptom.kind() == Symptom.Kind.CRASH)) {
            return false;
        }
        Outcome expected = versions.run(witness, within);
        Limits ample = within.ampleAfter(expected);
        Outcome actual =
                versions.run(Transformed.byTool(witness), within.limitsTime() ? ample.withTime(within.time()) : ample);
        return expected.isComplete()
                && !actual.agreesWith(expected)
                && symptom.isKeptIn(Symptom.of(expected, actual))
                && (!showsPlainly || differsPlainly(expected, actual))
                // A smaller program may print an identity hash.
                && versions.run(witness, within).agreesWith(expected);
    }
}
