package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerifierTypes;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.FrameComputingWriter;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The smallest interesting program so far, and the one way to replace it: by a smaller one that verifies. */
final class Search {
    private final Reducer.Goal goal;
    private final ClassHierarchy originalHierarchy;
    private final Map<String, ClassNode> parsed = new HashMap<>();
    private ClassFiles best;

    Search(ClassFiles program, Reducer.Goal goal) {
        this.goal = goal;
        this.best = program;
        this.originalHierarchy = ClassHierarchy.of(program);
    }

    ClassFiles best() {
        return best;
    }

    boolean hasImprovedOn(ClassFiles earlier) {
        return !best.equals(earlier);
    }

    boolean isOutOfTime() {
        return goal.isOutOfTime();
    }

    /** A class of the best program, to be read only. */
    ClassNode parsed(String className) {
        return parsed.computeIfAbsent(className, this::copyOf);
    }

    MethodNode method(MethodId method) {
        return Edit.find(parsed(method.owner()), method);
    }

    boolean mayEdit(MethodId method) {
        return goal.mayEdit(method);
    }

    List<MethodId> callersOf(MethodId callee) {
        List<MethodId> callers = new ArrayList<>();
        for (String name : best.names()) {
            for (MethodNode method : parsed(name).methods) {
                if (!Bodies.callsOf(callee, method).isEmpty()) {
                    callers.add(new MethodId(name, method.name, method.desc));
                }
            }
        }
        return callers;
    }

    private ClassNode copyOf(String className) {
        ClassNode type = new ClassNode();
        new ClassReader(best.get(className)).accept(type, ClassReader.SKIP_FRAMES);
        return type;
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

    boolean tryEdits(List<Edit> edits) {
        if (isOutOfTime()) {
            return false;
        }
        Map<String, ClassNode> edited = new HashMap<>();
        Map<String, byte[]> written = new HashMap<>();
        try {
            edits.forEach(edit -> edit.change().accept(edited.computeIfAbsent(edit.className(), this::copyOf)));
            if (weightGained(edited) >= 0) {
                return false;
            }
            edited.forEach((name, type) -> written.put(name, writeAndVerify(type)));
        } catch (RuntimeException | AssertionError | LinkageError invalid) {
            // Edits are blind, and ASM meets ill-formed code with whatever it runs into.
            return false;
        }
        if (!adoptIfInteresting(best.with(written))) {
            return false;
        }
        parsed.keySet().removeAll(written.keySet());
        return true;
    }

    private int weightGained(Map<String, ClassNode> edited) {
        return edited.values().stream()
                .mapToInt(type -> Weight.of(type) - Weight.of(parsed(type.name)))
                .sum();
    }

    private byte[] writeAndVerify(ClassNode type) {
        ClassWriter writer = new FrameComputingWriter(type.version, this::superclassOf);
        type.accept(writer);
        byte[] bytes = writer.toByteArray();
        ClassFile file = ClassFile.parse(bytes);
        try {
            BytecodeVerifier.verify(file, VerifierTypes.of(file, originalHierarchy));
        } catch (NoClassDefFoundError optionalDependency) {
            // The original lacked that class too. If this one is ever linked, the engines will say so.
        }
        return bytes;
    }

    private String superclassOf(String className) {
        ClassFile file = originalHierarchy.find(className);
        return Objects.requireNonNullElse(file == null ? null : file.superName(), "java/lang/Object");
    }

    private boolean adoptIfInteresting(ClassFiles candidate) {
        boolean holds = goal.holdsFor(candidate);
        if (holds) {
            best = candidate;
        }
        return holds;
    }
}
