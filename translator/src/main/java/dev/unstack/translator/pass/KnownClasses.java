package dev.unstack.translator.pass;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import dev.unstack.translator.verify.VerifierTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides, without loading anything, which classes would load (JVMS 5.3.5), link and initialise. Thread-safe. */
final class KnownClasses {
    /** A longer chain of supertypes is taken for a cycle. */
    private static final int MAX_DEPTH = 100;

    /** What the first use of a class would do, from best to worst. */
    private enum FirstUse {
        DOES_NOTHING,
        RUNS_CODE,
        FAILS
    }

    private final ClassHierarchy hierarchy;
    private final Map<ClassFile, KnownClass> byFile = new ConcurrentHashMap<>();
    private final Map<KnownClass, FirstUse> firstUses = new ConcurrentHashMap<>();

    KnownClasses(ClassHierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    @Nullable
    KnownClass of(ClassFile file) {
        return of(file, 0);
    }

    @Nullable
    KnownClass named(String name) {
        return named(name, 0);
    }

    /** The class that a name means in the code of another. A hidden class can name itself, though nothing else can. */
    @Nullable
    KnownClass namedIn(ClassFile user, String name) {
        return name.equals(user.name()) ? of(user) : named(name);
    }

    private @Nullable KnownClass named(String name, int depth) {
        ClassFile file = depth > MAX_DEPTH || name.startsWith("[") ? null : hierarchy.find(name);
        return file == null ? null : of(file, depth);
    }

    /** A failure is not remembered, since a class loader may yet supply what is missing. */
    private @Nullable KnownClass of(ClassFile file, int depth) {
        KnownClass known = byFile.get(file);
        if (known != null) {
            return known;
        }
        KnownClass derived = derive(file, depth);
        if (derived == null || (derived.isGuest() && !obeysItsSupertypes(derived))) {
            return null;
        }
        known = byFile.putIfAbsent(file, derived);
        return known != null ? known : derived;
    }

    private @Nullable KnownClass derive(ClassFile file, int depth) {
        String superName = file.superName();
        KnownClass superclass = superName == null ? null : named(superName, depth + 1);
        if (superName != null && superclass == null) {
            return null;
        }
        List<KnownClass> interfaces = new ArrayList<>();
        for (String name : file.interfaces()) {
            KnownClass implemented = named(name, depth + 1);
            if (implemented == null) {
                return null;
            }
            interfaces.add(implemented);
        }
        return new KnownClass(file, hierarchy.isGuest(file.name()), superclass, interfaces);
    }

    private boolean obeysItsSupertypes(KnownClass type) {
        if (hierarchy.isInitialised(type.file())) {
            return true;
        }
        for (KnownClass implemented : type.interfaces()) {
            if (!implemented.isInterface() || !mayInherit(type, implemented)) {
                return false;
            }
        }
        KnownClass superclass = type.superclass();
        return superclass != null
                && !superclass.isInterface()
                && mayInherit(type, superclass)
                && !redeclaresFinalMethod(type);
    }

    private static boolean mayInherit(KnownClass type, KnownClass supertype) {
        List<String> permitted = supertype.file().permittedSubclasses();
        boolean isPermitted = permitted == null
                || (permitted.contains(type.file().name()) && type.sharesPackageWith(supertype));
        return isPermitted && !supertype.file().isFinal() && type.canAccess(supertype);
    }

    private static boolean redeclaresFinalMethod(KnownClass type) {
        for (KnownClass above = type.superclass(); above != null; above = above.superclass()) {
            for (MethodInfo method : above.file().methods()) {
                if (method.isFinal()
                        && !method.isPrivate()
                        && !method.isStatic()
                        && type.file().method(method.name(), method.descriptor()) != null) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a guest class and its supertypes pass verification. */
    boolean links(KnownClass type) {
        return hierarchy.isInitialised(type.file()) || firstUse(type) != FirstUse.FAILS;
    }

    /** Whether initialising a class can have no visible effect: it has been done, or there is nothing to do. */
    boolean isSettled(KnownClass type) {
        return hierarchy.isInitialised(type.file())
                || (type.file().method(MethodInfo.CLASS_INITIALISER, "()V") == null
                        && firstUse(type) == FirstUse.DOES_NOTHING);
    }

    private FirstUse firstUse(KnownClass type) {
        FirstUse known = firstUses.get(type);
        if (known == null) {
            known = type.isGuest() && !verifies(type.file()) ? FirstUse.FAILS : ownInitialisation(type);
            for (KnownClass supertype : type.supertypes()) {
                if (supertype != type && !hierarchy.isInitialised(supertype.file())) {
                    FirstUse inherited = firstUse(supertype);
                    known = inherited.compareTo(known) > 0 ? inherited : known;
                }
            }
            firstUses.put(type, known);
        }
        return known;
    }

    private static FirstUse ownInitialisation(KnownClass type) {
        for (MethodInfo method : type.file().methods()) {
            if (method.isClassInitialiser() && !type.file().name().equals(KnownClass.OBJECT)) {
                return FirstUse.RUNS_CODE;
            }
        }
        return FirstUse.DOES_NOTHING;
    }

    private boolean verifies(ClassFile file) {
        try {
            BytecodeVerifier.verify(file, VerifierTypes.of(file, hierarchy));
            return true;
        } catch (VerificationException | NoClassDefFoundError | ClassCircularityError e) {
            // The runtime reports it, if the program ever gets that far.
            return false;
        }
    }
}
