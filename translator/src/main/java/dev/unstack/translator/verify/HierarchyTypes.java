package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MemberInfo;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers the verifier from class files alone. As a loader would, it throws {@link
 * NoClassDefFoundError} for a missing class and {@link ClassCircularityError} for a cycle.
 */
final class HierarchyTypes implements VerifierTypes {
    private final ClassFile verified;
    private final ClassHierarchy hierarchy;
    private final Map<String, ClassFile> loaded = new HashMap<>();

    HierarchyTypes(ClassFile verified, ClassHierarchy hierarchy) {
        this.verified = verified;
        this.hierarchy = hierarchy;
    }

    @Override
    public boolean isInterface(String className) {
        return load(className).isInterface();
    }

    @Override
    public @Nullable String superName(String className) {
        return load(className).superName();
    }

    @Override
    public boolean isProtectedInOtherPackage(String owner, String name, String descriptor) {
        for (String type = owner; type != null; type = superName(type)) {
            ClassFile file = load(type);
            MemberInfo member =
                    descriptor.startsWith("(") ? file.method(name, descriptor) : file.field(name, descriptor);
            if (member != null) {
                return member.isProtected() && !ClassFile.packageOf(type).equals(ClassFile.packageOf(verified.name()));
            }
        }
        return false;
    }

    private ClassFile load(String className) {
        ClassFile known = loaded.get(className);
        if (known != null) {
            return known;
        }
        int depth = 0;
        for (String type = className; type != null; type = find(type).superName()) {
            if (++depth > ClassHierarchy.MAX_DEPTH) {
                throw new ClassCircularityError(className);
            }
        }
        ClassFile file = find(className);
        loaded.put(className, file);
        return file;
    }

    private ClassFile find(String className) {
        ClassFile file = className.equals(verified.name()) ? verified : hierarchy.find(className);
        if (file == null) {
            throw new NoClassDefFoundError(className);
        }
        return file;
    }
}
