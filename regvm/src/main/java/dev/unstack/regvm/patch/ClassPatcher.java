package dev.unstack.regvm.patch;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Writes the patches of one class into its class file. Other methods are copied without being parsed. */
final class ClassPatcher extends ClassVisitor {
    private final Site[] sites;

    /** A patch, the number of its hook, and whether a place for it has been found. */
    static final class Site {
        final Patch patch;
        final int hook;
        boolean found;

        Site(Patch patch, int hook) {
            this.patch = patch;
            this.hook = hook;
        }
    }

    private ClassPatcher(ClassWriter writer, List<Patch> patches, Switchboard switchboard) {
        super(ASM9, writer);
        sites = new Site[patches.size()];
        for (int i = 0; i < sites.length; i++) {
            sites[i] = new Site(patches.get(i), switchboard.add(patches.get(i).hook()));
        }
    }

    static byte[] patch(byte[] classFile, List<Patch> patches, Switchboard switchboard) {
        var reader = new ClassReader(classFile);
        var writer = new ClassWriter(reader, 0);
        reader.accept(new ClassPatcher(writer, patches, switchboard), 0);
        return writer.toByteArray();
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        MethodVisitor code = null;
        for (int i = sites.length - 1; i >= 0; i--) {
            Patch patch = sites[i].patch;
            boolean matches = patch.place().isACall()
                    ? (access & (ACC_ABSTRACT | ACC_NATIVE)) == 0
                    : (access & (ACC_ABSTRACT | ACC_BRIDGE)) == 0 && patch.matches(name, descriptor);
            if (matches) {
                if (code == null) {
                    code = super.visitMethod(access & ~ACC_NATIVE, name, descriptor, signature, exceptions);
                }
                code = new MethodPatcher(code, access, name, descriptor, sites[i]);
            }
        }
        if (code == null) {
            return super.visitMethod(access, name, descriptor, signature, exceptions);
        }
        if ((access & ACC_NATIVE) == 0) {
            return code;
        }
        // The annotations are left out: one of them lets HotSpot's compilers ignore the body.
        code.visitCode();
        code.visitInsn(ACONST_NULL);
        code.visitInsn(ATHROW);
        code.visitMaxs(1, 0);
        return null;
    }

    @Override
    public void visitEnd() {
        for (Site site : sites) {
            Patch patch = site.patch;
            if (patch.required() && !site.found) {
                throw new IllegalStateException(
                        "JDK " + Runtime.version() + " has no method " + patch.owner() + "." + patch.method());
            }
        }
    }
}
