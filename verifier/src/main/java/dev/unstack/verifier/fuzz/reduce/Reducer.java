package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Removes classes, members and instructions from a program for as long as it stays interesting. */
public final class Reducer {
    /** What a reduction has to preserve, and what it may know to get there sooner. */
    public interface Goal {
        /** Whether a candidate, which verifies but may run for ever, still shows what the original shows. */
        boolean holdsFor(ClassFiles candidate);

        /** The internal name of the class where the program starts. */
        String mainClass();

        /** False for a method that is known not to run. All such methods are emptied in one step. */
        default boolean mayRun(MethodId method) {
            return true;
        }

        /** False for a method whose code is to stay as it is. */
        default boolean mayEdit(MethodId method) {
            return true;
        }

        /** Whether to settle for the smallest program found so far. */
        default boolean isOutOfTime() {
            return false;
        }
    }

    private final Goal goal;
    private final Search search;

    private Reducer(ClassFiles program, Goal goal) {
        this.goal = goal;
        this.search = new Search(program, goal);
    }

    /** Returns the smallest program found for which the goal holds. It must hold for the program given. */
    public static ClassFiles reduce(ClassFiles program, Goal goal) {
        return new Reducer(program, goal).run();
    }

    private ClassFiles run() {
        removeUnreachableClasses();
        emptyBodies(method -> !goal.mayRun(method));
        ClassFiles before;
        do {
            before = search.best();
            removeUnusedDeclarations();
            emptyBodies(method -> true);
            removeUnusedDeclarations();
            editableMethods().forEach(method -> CodeReducer.shrink(search, method));
            if (!search.hasImprovedOn(before)) {
                // By now an argument is mostly one instruction, which is what this step counts on.
                editableMethods().forEach(this::shortenSignature);
            }
        } while (search.hasImprovedOn(before) && !goal.isOutOfTime());
        search.tryWithoutLeftovers();
        return search.best();
    }

    private void shortenSignature(MethodId method) {
        for (Signatures.Shortening shorter : new Signatures(search.draft(), method, goal::mayEdit).shortenings()) {
            if (search.tryEdits(shorter.edits())) {
                shortenSignature(shorter.method());
                return;
            }
        }
    }

    private List<MethodId> editableMethods() {
        return search.draft().methods().stream().filter(goal::mayEdit).toList();
    }

    private void emptyBodies(Predicate<MethodId> chosen) {
        List<Edit> edits = new ArrayList<>();
        for (MethodId method : editableMethods()) {
            if (chosen.test(method) && !Bodies.isEmpty(search.method(method))) {
                edits.add(Edit.ofMethod(method, Bodies::empty));
            }
        }
        search.applyMost(edits, search::tryEdits);
    }

    private void removeUnusedDeclarations() {
        ClassFiles before;
        do {
            before = search.best();
            removeUnreachableClasses();
            search.applyMost(
                    Removal.allIn(search.draft(), goal.mainClass()).stream()
                            .map(Removal::edit)
                            .toList(),
                    search::tryEdits);
        } while (search.hasImprovedOn(before));
    }

    /** Reflection may reach a class that no code names, so these removals are tested like any other. */
    private void removeUnreachableClasses() {
        search.applyMost(Uses.unreachableClasses(search.best(), goal.mainClass()), search::tryWithout);
    }
}
