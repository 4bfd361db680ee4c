package dev.unstack.translator.classfile;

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

    private static void verifyMethods(ClassFile file, VerifierTypes types, boolean useStackMaps) {
        for (MethodInfo method : file.methods()) {
            if (method.code() != null) {
                (useStackMaps ? new TypeChecker(method, types) : new TypeInference(method, types)).verify();
            }
        }
    }
}
