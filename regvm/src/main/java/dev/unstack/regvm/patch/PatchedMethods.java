package dev.unstack.regvm.patch;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads back what {@link Patches} has installed. It stands apart because an agent runs without ASM's trees. */
public final class PatchedMethods {
    private PatchedMethods() {}

    /** The methods of a class that have a hook in them, each by its name and descriptor. */
    public static Set<String> of(Class<?> type) {
        Map<Class<?>, byte[]> classFiles = Switchboard.open().classFiles();
        var patched = new ClassNode();
        synchronized (classFiles) {
            // Not by its hash, which would use up one of the thread's identity hashes.
            classFiles.forEach((owner, classFile) -> {
                if (owner == type) {
                    new ClassReader(classFile).accept(patched, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                }
            });
        }
        Set<String> methods = new HashSet<>();
        for (MethodNode method : patched.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof FieldInsnNode field && field.owner.equals(Switchboard.INTERNAL_NAME)) {
                    methods.add(method.name + method.desc);
                }
            }
        }
        return methods;
    }
}
