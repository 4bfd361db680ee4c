package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import org.jspecify.annotations.Nullable;

/**
 * What the verifier asks about other classes. A runtime answers by loading the class, without
 * linking it, through the loader of the class being verified. Whatever that throws, such as {@link
 * NoClassDefFoundError}, passes through the verifier.
 *
 * <p>The verifier asks only where HotSpot's would load a class, so a program may name optional
 * classes that are absent. It never asks about an array class.
 */
public interface VerifierTypes {
    boolean isInterface(String className);

    /** The direct superclass; null for {@code java/lang/Object}. */
    @Nullable
    String superName(String className);

    /**
     * Whether the field or method that is found from {@code owner} upwards is protected, and is
     * declared in another run-time package than the class being verified (JVMS 4.10.1.8). False if
     * there is no such member.
     */
    boolean isProtectedInOtherPackage(String owner, String name, String descriptor);

    /** Answers from class files, for verifying a class that will not run. */
    static VerifierTypes of(ClassFile verified, ClassHierarchy hierarchy) {
        return new HierarchyTypes(verified, hierarchy);
    }
}
