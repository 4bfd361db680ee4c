package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import org.objectweb.asm.Opcodes;

/**
 * Proves that the code of a class is type-safe (JVMS 4.10). The engines rely on this: they check no types, and reach
 * fields by offset.
 */
public final class BytecodeVerifier {
    private BytecodeVerifier() {}

    /**
     * Verifies every method: by type checking from version 50, and by inference before. A class of version 50 that
     * fails the first gets a second chance with the second.
     *
     * @throws VerificationException with the method, the offset, and the types expected and found
     */
    public static void verify(ClassFile file, VerifierTypes types) {
        boolean hasStackMaps = file.majorVersion() >= Opcodes.V1_6;
        try {
            verifyMethods(file, types, hasStackMaps);
        } catch (VerificationException e) {
            if (file.majorVersion() != Opcodes.V1_6) {
                throw e;
            }
            verifyMethods(file, types, false);
        }
    }

    /**
     * Verifies one method of a class that will not run. If that needs a class which the hierarchy lacks, the method is
     * given the benefit of the doubt wherever one class is assigned to another.
     *
     * @throws VerificationException with the method, the offset, and the types expected and found
     */
    public static void verifyLeniently(MethodInfo method, ClassHierarchy hierarchy) {
        try {
            verifierOf(
                            method,
                            VerifierTypes.of(method.owner(), hierarchy),
                            method.owner().majorVersion() > Opcodes.V1_6)
                    .verify();
        } catch (NoClassDefFoundError | ClassCircularityError e) {
            TypeStates.of(method);
        }
    }

    private static MethodVerifier verifierOf(MethodInfo method, VerifierTypes types, boolean useStackMaps) {
        return useStackMaps ? new TypeChecker(method, types) : new TypeInference(method, types);
    }

    private static void verifyMethods(ClassFile file, VerifierTypes types, boolean useStackMaps) {
        for (MethodInfo method : file.methods()) {
            if (method.code() != null) {
                verifierOf(method, types, useStackMaps).verify();
            }
        }
    }
}
