package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The verifier's view of the frame before each instruction of a method, for showing what untyped slots hold. */
public final class TypeStates {
    /** Takes every class for an interface, to which anything may be assigned, so that none is looked up. */
    private static final class Trusting implements VerifierTypes {
        @Override
        public boolean isInterface(String className) {
            return true;
        }

        @Override
        public @Nullable String superName(String className) {
            return null;
        }

        @Override
        public boolean isProtectedInOtherPackage(String owner, String name, String descriptor) {
            return false;
        }
    }

    private final @Nullable TypeState[] states;

    private TypeStates(@Nullable TypeState[] states) {
        this.states = states;
    }

    /**
     * Analyses a method that has code, without looking at any other class. Where an old class has no stack maps, two
     * different classes therefore merge to {@code Object}.
     *
     * @throws VerificationException if the method is ill-typed whatever the other classes are
     */
    public static TypeStates of(MethodInfo method) {
        int version = method.owner().majorVersion();
        if (version >= Opcodes.V1_6) {
            try {
                return new TypeStates(new TypeChecker(method, new Trusting()).verifyAndRecord());
            } catch (VerificationException e) {
                if (version > Opcodes.V1_6) {
                    throw e;
                }
            }
        }
        return new TypeStates(new TypeInference(method, new Trusting()).verifyAndRecord());
    }

    /** The state before the instruction at this offset; null if there is none, or it cannot be reached. */
    public @Nullable TypeState before(int offset) {
        return offset >= 0 && offset < states.length ? states[offset] : null;
    }
}
