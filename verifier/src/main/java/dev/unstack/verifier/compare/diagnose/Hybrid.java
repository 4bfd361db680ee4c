package dev.unstack.verifier.compare.diagnose;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.bytecode.MethodListing;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Programs that are the first version of one, but for some methods that have their code from the second. */
final class Hybrid {
    private final ClassSource before;
    private final ClassSource after;

    Hybrid(ClassSource before, ClassSource after) {
        this.before = before;
        this.after = after;
    }

    /** The method's listing in the first version, or null if it has none. */
    @Nullable
    String codeBefore(MethodId method) {
        return listing(before, method);
    }

    @Nullable
    String codeAfter(MethodId method) {
        return listing(after, method);
    }

    /** Whether both versions have the method, with different code. */
    boolean isChanged(MethodId method) {
        String old = codeBefore(method);
        String fresh = codeAfter(method);
        return old != null && fresh != null && !old.equals(fresh);
    }

    private static @Nullable String listing(ClassSource version, MethodId id) {
        try {
            byte[] bytes = version.read(id.owner());
            MethodInfo method = bytes == null ? null : ClassFile.parse(bytes).method(id.name(), id.descriptor());
            return method == null ? null : String.join("\n", MethodListing.of(method));
        } catch (BadInputException malformed) {
            return "  unreadable: " + malformed.getMessage();
        }
    }

    /** The hybrid with these methods from the second version. It has whatever that adds, since they may use it. */
    ClassSource with(Set<MethodId> methods) {
        return name -> {
            byte[] old = before.read(name);
            byte[] fresh = after.read(name);
            if (old == null || fresh == null || methods.isEmpty()) {
                return old == null ? fresh : old;
            }
            try {
                return merge(parse(old), parse(fresh), methods);
            } catch (RuntimeException malformed) {
                return fresh;
            }
        };
    }

    private static ClassNode parse(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type;
    }

    private static byte[] merge(ClassNode type, ClassNode fresh, Set<MethodId> methods) {
        for (MethodNode method : fresh.methods) {
            Predicate<MethodNode> isSame = each -> each.name.equals(method.name) && each.desc.equals(method.desc);
            if (methods.contains(new MethodId(type.name, method.name, method.desc))) {
                type.methods.removeIf(isSame);
            }
            if (type.methods.stream().noneMatch(isSame)) {
                type.methods.add(method);
            }
        }
        for (FieldNode field : fresh.fields) {
            if (type.fields.stream().noneMatch(each -> each.name.equals(field.name) && each.desc.equals(field.desc))) {
                type.fields.add(field);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /**
     * Whether the class has other fields after than before, and not just more. Its state would then be in two places.
     */
    boolean replacesState(String className) {
        Set<String> old = fieldsOf(before, className);
        Set<String> fresh = fieldsOf(after, className);
        return !fresh.containsAll(old) && !old.containsAll(fresh);
    }

    private static Set<String> fieldsOf(ClassSource version, String className) {
        try {
            byte[] bytes = version.read(className);
            return bytes == null
                    ? Set.of()
                    : ClassFile.parse(bytes).fields().stream()
                            .map(field -> field.name() + field.descriptor())
                            .collect(Collectors.toSet());
        } catch (BadInputException malformed) {
            return Set.of();
        }
    }
}
