package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What a program's code refers to. Only the rest is removed, so a reduced program has no dangling reference. */
final class Uses {
    private record Member(String name, String descriptor) {}

    private final Set<Member> members = new HashSet<>();
    private final Set<String> constructed = new HashSet<>();

    private Uses() {}

    static Uses in(ClassFiles program) {
        Uses uses = new Uses();
        ClassVisitor collector = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return uses.new Collector();
            }
        };
        program.names().forEach(name -> new ClassReader(program.get(name)).accept(collector, ClassReader.SKIP_DEBUG));
        return uses;
    }

    /** Whether some instruction names a member like this one, in whatever class. */
    boolean names(String name, String descriptor) {
        return members.contains(new Member(name, descriptor));
    }

    boolean needs(ClassNode owner, MethodNode method) {
        return method.name.equals("<init>")
                ? constructed.contains(owner.name + method.desc)
                : names(method.name, method.desc);
    }

    static List<String> unreachableClasses(ClassFiles program, String mainClass) {
        Set<String> reached = new HashSet<>(Set.of(mainClass));
        Deque<String> pending = new ArrayDeque<>(reached);
        Remapper recorder = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String className) {
                if (program.read(className) != null && reached.add(className)) {
                    pending.add(className);
                }
                return className;
            }
        };
        while (!pending.isEmpty()) {
            ClassNode type = new ClassNode();
            new ClassReader(program.get(pending.remove())).accept(type, ClassReader.SKIP_DEBUG);
            // A class lists its nested classes whether or not it uses them.
            type.innerClasses.clear();
            type.nestMembers = null;
            type.permittedSubclasses = null;
            type.accept(new ClassRemapper(new ClassNode(), recorder));
        }
        return program.names().stream().filter(name -> !reached.contains(name)).toList();
    }

    private final class Collector extends MethodVisitor {
        Collector() {
            super(Opcodes.ASM9);
        }

        private void note(String owner, String name, String descriptor) {
            members.add(new Member(name, descriptor));
            if (name.equals("<init>")) {
                constructed.add(owner + descriptor);
            }
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            note(owner, name, descriptor);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            note(owner, name, descriptor);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            visitLdcInsn(bootstrap);
            List.of(arguments).forEach(this::visitLdcInsn);
        }

        @Override
        public void visitLdcInsn(Object constant) {
            if (constant instanceof Handle handle) {
                note(handle.getOwner(), handle.getName(), handle.getDesc());
            }
        }
    }
}
