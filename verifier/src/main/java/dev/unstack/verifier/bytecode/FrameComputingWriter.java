package dev.unstack.verifier.bytecode;

import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Writes a class with fresh stack map frames. Unlike ASM's own writer, it loads no class to merge two types. */
public final class FrameComputingWriter extends ClassWriter {
    private static final String OBJECT = "java/lang/Object";

    private final UnaryOperator<String> superclassOf;

    /**
     * Prepares to write a class file of the given version. Old versions get no frames, and may hold subroutines.
     *
     * @param superclassOf maps the internal name of any class but {@code Object} to that of its superclass
     */
    public FrameComputingWriter(int version, UnaryOperator<String> superclassOf) {
        super((version & 0xFFFF) >= Opcodes.V1_6 ? COMPUTE_FRAMES : COMPUTE_MAXS);
        this.superclassOf = superclassOf;
    }

    @Override
    protected String getCommonSuperClass(String first, String second) {
        Set<String> ancestors = new HashSet<>();
        for (String name = first; !name.equals(OBJECT); name = superclassOf.apply(name)) {
            ancestors.add(name);
        }
        String common = second;
        while (!common.equals(OBJECT) && !ancestors.contains(common)) {
            common = superclassOf.apply(common);
        }
        return common;
    }
}
