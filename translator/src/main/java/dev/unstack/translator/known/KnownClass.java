package dev.unstack.translator.known;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MemberInfo;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A class that is certain to load, with its supertypes and the look-ups of JVMS 5.4.3 to 5.4.6. Wherever the answer
 * would be an error or is in doubt, a look-up gives null, and the passes leave the instruction to the runtime.
 */
public final class KnownClass {
    public static final String OBJECT = "java/lang/Object";

    private final ClassFile file;
    private final boolean isGuest;
    private final @Nullable KnownClass superclass;
    private final List<KnownClass> interfaces;

    /** This class and all above it, the superclasses first. */
    private final Set<KnownClass> supertypes = new LinkedHashSet<>();

    private final String packageName;

    /** Whether it has been {@linkplain KnownClasses#isSettled found to be settled}, which it then stays. */
    volatile boolean isSettled;

    public KnownClass(ClassFile file, boolean isGuest, @Nullable KnownClass superclass, List<KnownClass> interfaces) {
        this.file = file;
        this.isGuest = isGuest;
        this.superclass = superclass;
        this.interfaces = interfaces;
        packageName = ClassFile.packageOf(file.name());
        supertypes.add(this);
        if (superclass != null) {
            supertypes.addAll(superclass.supertypes);
        }
        for (KnownClass implemented : interfaces) {
            supertypes.addAll(implemented.supertypes);
        }
    }

    public ClassFile file() {
        return file;
    }

    public boolean isGuest() {
        return isGuest;
    }

    public boolean isInterface() {
        return file.isInterface();
    }

    public @Nullable KnownClass superclass() {
        return superclass;
    }

    public List<KnownClass> interfaces() {
        return interfaces;
    }

    Iterable<KnownClass> supertypes() {
        return supertypes;
    }

    public boolean isSubtypeOf(KnownClass other) {
        return supertypes.contains(other);
    }

    boolean sharesPackageWith(KnownClass other) {
        return isGuest == other.isGuest && packageName.equals(other.packageName);
    }

    /** Whether code of this class may name another. Of the JDK's packages, those under {@code java} are exported. */
    boolean canAccess(KnownClass other) {
        boolean isExported = other.isGuest || other.packageName.startsWith("java/");
        return (other.file.isPublic() && isExported) || sharesPackageWith(other);
    }

    /** The supertype that declares a member which a look-up on this class has found. */
    public KnownClass declarerOf(MemberInfo member) {
        for (KnownClass type : supertypes) {
            if (type.file == member.owner()) {
                return type;
            }
        }
        throw new IllegalArgumentException(file + " does not inherit " + member);
    }

    /** Finds a field. A name that several supertypes declare is left to the runtime, unless this class hides them. */
    @Nullable
    FieldInfo findField(String name, String descriptor) {
        FieldInfo found = null;
        for (KnownClass type : supertypes) {
            FieldInfo field = type.file.field(name, descriptor);
            if (field != null && (type == this || found != null)) {
                return type == this ? field : null;
            }
            found = field != null ? field : found;
        }
        return found;
    }

    /** Finds a method in the superclasses, or else the one most specific method of the interfaces. */
    public @Nullable MethodInfo findMethod(String name, String descriptor) {
        for (KnownClass type = this; type != null; type = type.superclass) {
            MethodInfo method = type.file.method(name, descriptor);
            if (method != null) {
                return method;
            }
        }
        List<KnownClass> declarers = new ArrayList<>();
        for (KnownClass type : supertypes) {
            MethodInfo method = type.isInterface() ? type.file.method(name, descriptor) : null;
            if (method != null && !method.isStatic() && !method.isPrivate()) {
                declarers.add(type);
            }
        }
        for (KnownClass declarer : declarers) {
            if (declarer.supertypes.containsAll(declarers)) {
                return declarer.file.method(name, descriptor);
            }
        }
        return null;
    }

    /** The method that a virtual or interface call runs on an instance of exactly this class. */
    public @Nullable MethodInfo select(MethodInfo resolved, boolean throughInterface) {
        MethodInfo found = resolved.isPrivate() ? resolved : findMethod(resolved.name(), resolved.descriptor());
        if (found == null || found == resolved) {
            return found;
        }
        if (found.isStatic() || found.isPrivate() || (throughInterface && !found.isPublic())) {
            return null;
        }
        boolean overrides = resolved.isPublic()
                || resolved.isProtected()
                || declarerOf(found).sharesPackageWith(declarerOf(resolved));
        return overrides ? found : null;
    }

    /**
     * Whether all that there is to constructing an instance is in guest code. The JDK's constructors run on the host,
     * and that of {@code Object} registers an instance that has a finaliser.
     */
    public boolean isBuiltByGuestCode() {
        KnownClass type = this;
        while (type != null && type.isGuest && type.file.method("finalize", "()V") == null) {
            type = type.superclass;
        }
        return type != null && type.file.name().equals(OBJECT) && !file.isAbstract() && isGuest;
    }
}
