package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.VerificationType.NULL;
import static dev.unstack.translator.verify.VerificationType.OBJECT;
import static dev.unstack.translator.verify.VerificationType.TOP;

import java.util.HashSet;
import java.util.Set;

/**
 * The verifier's order on types (JVMS 4.10.1.2). Any object may be assigned to any interface; the check is left to the
 * call. The questions are put in HotSpot's order, since each may load a class.
 */
final class Subtyping {
    private final VerifierTypes types;

    Subtyping(VerifierTypes types) {
        this.types = types;
    }

    boolean isAssignable(VerificationType from, VerificationType to) {
        if (from.equals(to) || to.equals(TOP)) {
            return true;
        }
        if (to.kind() != VerificationType.Kind.REFERENCE || !from.isInitialisedReference()) {
            return false;
        }
        if (from.equals(NULL) || to.equals(OBJECT)) {
            return true;
        }
        if (to.isArray()) {
            return to.isArrayOfReferences()
                    && from.isArrayOfReferences()
                    && isAssignable(from.component(), to.component());
        }
        if (types.isInterface(to.name())) {
            return !from.isArray()
                    || to.name().equals("java/lang/Cloneable")
                    || to.name().equals("java/io/Serializable");
        }
        return !from.isArray() && isSubclass(from.name(), to.name());
    }

    boolean isSubclass(String name, String ancestor) {
        for (String type = name; type != null; type = types.superName(type)) {
            if (type.equals(ancestor)) {
                return true;
            }
        }
        return false;
    }

    /** The most precise type to which both can be assigned (JVMS 4.10.2.2). */
    VerificationType merge(VerificationType known, VerificationType arriving) {
        if (known.equals(arriving)) {
            return known;
        }
        if (!known.isInitialisedReference() || !arriving.isInitialisedReference()) {
            return TOP;
        }
        if (known.equals(NULL) || arriving.equals(OBJECT)) {
            return arriving;
        }
        if (arriving.equals(NULL) || known.equals(OBJECT)) {
            return known;
        }
        if (known.isArrayOfReferences() && arriving.isArrayOfReferences()) {
            return merge(known.component(), arriving.component()).arrayOf();
        }
        return known.isArray() || arriving.isArray() ? OBJECT : commonSuperclass(known.name(), arriving.name());
    }

    private VerificationType commonSuperclass(String first, String second) {
        Set<String> ancestors = new HashSet<>();
        for (String type = first; type != null; type = types.superName(type)) {
            ancestors.add(type);
        }
        for (String type = second; type != null; type = types.superName(type)) {
            if (ancestors.contains(type)) {
                return VerificationType.reference(type);
            }
        }
        return OBJECT;
    }
}
