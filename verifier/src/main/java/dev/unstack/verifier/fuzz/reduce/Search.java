package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.tree.MethodNode;

/** The smallest interesting program so far, for a reduction that tries one edit after another. */
final class Search {
    private final Reducer.Goal goal;
    private Draft best;

    Search(ClassFiles program, Reducer.Goal goal) {
        this.goal = goal;
        this.best = new Draft(program);
    }

    Draft draft() {
        return best;
    }

    ClassFiles best() {
        return best.classes();
    }

    boolean hasImprovedOn(ClassFiles earlier) {
        return !best().equals(earlier);
    }

    boolean isOutOfTime() {
        return goal.isOutOfTime();
    }

    MethodNode method(MethodId method) {
        return best.method(method);
    }

    /** Applies all the steps at once if that works, and else as many as it can of each half. */
    <T> void applyMost(List<T> steps, Predicate<List<T>> attempt) {
        if (steps.isEmpty() || isOutOfTime() || attempt.test(steps) || steps.size() == 1) {
            return;
        }
        applyMost(steps.subList(0, steps.size() / 2), attempt);
        applyMost(steps.subList(steps.size() / 2, steps.size()), attempt);
    }

    boolean tryWithout(List<String> classNames) {
        return adoptIfInteresting(best.without(classNames));
    }

    /** Attributes may still speak of the members that went. */
    void tryWithoutLeftovers() {
        Draft cleaned = best.without(List.of());
        if (!cleaned.classes().hasSameBytesAs(best())) {
            adoptIfInteresting(cleaned);
        }
    }

    boolean tryEdits(List<Edit> edits) {
        Draft candidate = isOutOfTime() ? null : best.edited(edits);
        return candidate != null && adoptIfInteresting(candidate);
    }

    private boolean adoptIfInteresting(Draft candidate) {
        boolean holds = goal.holdsFor(candidate.classes());
        if (holds) {
            best = candidate;
        }
        return holds;
    }
}
