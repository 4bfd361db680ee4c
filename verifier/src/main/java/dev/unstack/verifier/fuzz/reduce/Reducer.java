package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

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
            editableMethods().forEach(method -> new CodeReducer(search, method).run());
            if (!search.hasImprovedOn(before)) {
                // By now an argument is mostly one instruction, which is what this step counts on.
                editableMethods().forEach(method -> new Signatures(search, method).run());
            }
        } while (search.hasImprovedOn(before) && !goal.isOutOfTime());
        return search.best();
    }

    private List<MethodId> editableMethods() {
        return search.best().methods().stream()
                .map(MethodId::of)
                .filter(goal::mayEdit)
                .toList();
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
            search.applyMost(removalsOfUnusedMembers(), search::tryEdits);
        } while (search.hasImprovedOn(before));
    }

    /** Reflection may reach a class that no code names, so these removals are tested like any other. */
    private void removeUnreachableClasses() {
        search.applyMost(Uses.unreachableClasses(search.best(), goal.mainClass()), search::tryWithout);
    }

    private List<Edit> removalsOfUnusedMembers() {
        Uses uses = Uses.in(search.best());
        List<Edit> edits = new ArrayList<>();
        for (String name : search.best().names()) {
            ClassNode type = search.parsed(name);
            for (MethodNode method : type.methods) {
                boolean isMain = name.equals(goal.mainClass()) && method.name.equals("main");
                if (!isMain && !uses.needs(type, method)) {
                    edits.add(new Edit(
                            name,
                            node -> node.methods.removeIf(
                                    each -> each.name.equals(method.name) && each.desc.equals(method.desc))));
                }
            }
            type.fields.stream()
                    .filter(field -> !uses.names(field.name, field.desc))
                    .forEach(field -> edits.add(new Edit(
                            name,
                            node -> node.fields.removeIf(
                                    each -> each.name.equals(field.name) && each.desc.equals(field.desc)))));
            type.interfaces.forEach(parent -> edits.add(new Edit(name, node -> node.interfaces.remove(parent))));
        }
        return edits;
    }
}
