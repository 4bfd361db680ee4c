package dev.unstack.translator.classfile;

import static org.objectweb.asm.Opcodes.*;

/** Which access flags go together (JVMS 4.1, 4.5, 4.6), with HotSpot's allowances for old versions. */
final class FlagRules {
    private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;

    private FlagRules() {}

    static boolean isLegalForClass(int flags, int version) {
        if (version >= V9 && any(flags, ACC_MODULE)) {
            return false;
        }
        if (!any(flags, ACC_INTERFACE)) {
            return !all(flags, ACC_ABSTRACT | ACC_FINAL) && !any(flags, since(V1_5, version, ACC_ANNOTATION));
        }
        return all(flags, since(V1_6, version, ACC_ABSTRACT))
                && !any(flags, ACC_FINAL | since(V1_5, version, ACC_SUPER | ACC_ENUM));
    }

    static boolean isLegalForField(int flags, boolean inInterface, int version) {
        if (inInterface) {
            return all(flags, ACC_PUBLIC | ACC_STATIC | ACC_FINAL)
                    && !any(flags, ACC_PRIVATE | ACC_PROTECTED | ACC_VOLATILE | ACC_TRANSIENT)
                    && !any(flags, since(V1_5, version, ACC_ENUM));
        }
        return hasOneVisibility(flags) && !all(flags, ACC_FINAL | ACC_VOLATILE);
    }

    static boolean isLegalForClassMethod(int flags, boolean isConstructor, int version) {
        int forbidden = 0;
        if (isConstructor) {
            forbidden = ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT;
            forbidden |= since(V1_5, version, ACC_BRIDGE);
        } else if (any(flags, ACC_ABSTRACT)) {
            forbidden = ACC_FINAL | ACC_NATIVE | ACC_PRIVATE | ACC_STATIC;
            forbidden |= since(V1_5, version, ACC_SYNCHRONIZED | strict(version));
        }
        return hasOneVisibility(flags) && !any(flags, forbidden);
    }

    static boolean isLegalForInterfaceMethod(int flags, int version) {
        if (version < V1_8) {
            return all(flags, ACC_PUBLIC | ACC_ABSTRACT)
                    && !any(flags, ACC_STATIC | ACC_FINAL | ACC_NATIVE)
                    && !any(flags, since(V1_5, version, ACC_PRIVATE | ACC_PROTECTED | ACC_SYNCHRONIZED | ACC_STRICT));
        }
        return any(flags, ACC_PUBLIC) != any(flags, ACC_PRIVATE)
                && !any(flags, ACC_PROTECTED | ACC_FINAL | ACC_NATIVE | ACC_SYNCHRONIZED)
                && !(any(flags, ACC_ABSTRACT) && any(flags, ACC_PRIVATE | ACC_STATIC | strict(version)));
    }

    private static boolean hasOneVisibility(int flags) {
        return Integer.bitCount(flags & VISIBILITY) <= 1;
    }

    /** From Java 17 all arithmetic is strict, and the flag means nothing. */
    private static int strict(int version) {
        return version < V17 ? ACC_STRICT : 0;
    }

    private static int since(int firstVersion, int version, int mask) {
        return version >= firstVersion ? mask : 0;
    }

    private static boolean any(int flags, int mask) {
        return (flags & mask) != 0;
    }

    private static boolean all(int flags, int mask) {
        return (flags & mask) == mask;
    }
}
