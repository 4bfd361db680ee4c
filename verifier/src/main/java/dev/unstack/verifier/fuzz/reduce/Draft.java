package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerifierTypes;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.FrameComputingWriter;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One version of a program that is being shrunk, and the one way to a next: by edits that leave it valid and lighter.
 */
final class Draft {
    private final ClassFiles classes;
    private final ClassHierarchy originalHierarchy;
    private final Map<String, ClassNode> parsed = new HashMap<>();

    Draft(ClassFiles original) {
        this(original, ClassHierarchy.of(original));
    }

    private Draft(ClassFiles classes, ClassHierarchy originalHierarchy) {
        this.classes = classes;
        this.originalHierarchy = originalHierarchy;
    }

    ClassFiles classes() {
        return classes;
    }

    /** A class, to be read only. */
    ClassNode parsed(String className) {
        return parsed.computeIfAbsent(className, this::copyOf);
    }

    MethodNode method(MethodId method) {
        return Edit.find(parsed(method.owner()), method);
    }

    /** The methods that have code. */
    List<MethodId> methods() {
        return classes.methods().stream().map(MethodId::of).toList();
    }

    List<MethodId> callersOf(MethodId callee) {
        List<MethodId> callers = new ArrayList<>();
        for (String name : classes.names()) {
            for (MethodNode method : parsed(name).methods) {
                if (!Bodies.callsOf(callee, method).isEmpty()) {
                    callers.add(new MethodId(name, method.name, method.desc));
                }
            }
        }
        return callers;
    }

    int weight() {
        return classes.names().stream()
                .mapToInt(name -> 1 + Weight.of(parsed(name)))
                .sum();
    }

    ClassNode copyOf(String className) {
        ClassNode type = new ClassNode();
        new ClassReader(classes.get(className)).accept(type, ClassReader.SKIP_FRAMES);
        return type;
    }

    /** Another version, which shares what has been parsed of the classes that are the same. */
    Draft becoming(ClassFiles other) {
        Draft next = new Draft(other, originalHierarchy);
        parsed.forEach((name, type) -> {
            if (Arrays.equals(other.read(name), classes.read(name))) {
                next.parsed.put(name, type);
            }
        });
        return next;
    }

    Draft without(Collection<String> classNames) {
        return becoming(Leftovers.removeFrom(classes.without(classNames), Set.copyOf(classNames)));
    }

    /** Returns null if the result does not verify, or is no lighter. */
    @Nullable
    Draft edited(List<Edit> edits) {
        return edited(edits, -1);
    }

    @Nullable
    Draft edited(List<Edit> edits, int mostWeightGained) {
        Map<String, ClassNode> edited = new HashMap<>();
        Map<String, byte[]> written = new HashMap<>();
        try {
            edits.forEach(edit -> edit.change().accept(edited.computeIfAbsent(edit.className(), this::copyOf)));
            if (weightGained(edited) > mostWeightGained) {
                return null;
            }
            edited.forEach((name, type) -> written.put(name, writeAndVerify(type)));
        } catch (RuntimeException | AssertionError | LinkageError invalid) {
            // Edits are blind, and ASM meets ill-formed code with whatever it runs into.
            return null;
        }
        return becoming(classes.with(written));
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
}
