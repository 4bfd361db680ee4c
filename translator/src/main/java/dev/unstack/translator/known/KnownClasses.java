package dev.unstack.translator.known;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import dev.unstack.translator.verify.VerifierTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Decides, without loading anything, which classes would load (JVMS 5.3.5), link and initialise. Thread-safe. */
public final class KnownClasses {
    /** A longer chain of supertypes is taken for a cycle. */
    private static final int MAX_DEPTH = 100;

    /** A longer class file is not verified ahead of its first use, which would cost more than it could save. */
    private static final int MAX_VERIFIED_BYTES = 12_000;

    private final ClassHierarchy hierarchy;
    private final Map<ClassFile, KnownClass> byFile = new ConcurrentHashMap<>();
    private final Map<KnownClass, Boolean> inert = new ConcurrentHashMap<>();
    private final Map<ClassFile, Set<String>> staticsWrittenLate = new ConcurrentHashMap<>();

    KnownClasses(ClassHierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    public @Nullable KnownClass of(ClassFile file) {
        return of(file, 0);
    }

    public @Nullable KnownClass named(String name) {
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
        boolean isPermitted =
                permitted == null || (permitted.contains(type.file().name()) && type.sharesPackageWith(supertype));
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

    /** Whether initialising a class can have no visible effect: it has been done, or there is nothing to do. */
    boolean isSettled(KnownClass type) {
        if (!type.isSettled && (hierarchy.isInitialised(type.file()) || hasNothingToInitialise(type))) {
            type.isSettled = true;
        }
        return type.isSettled;
    }

    private boolean hasNothingToInitialise(KnownClass type) {
        for (KnownClass supertype : type.supertypes()) {
            if (!hierarchy.isInitialised(supertype.file()) && !isInert(supertype)) {
                return false;
            }
        }
        return true;
    }

    /** Whether a class, its supertypes aside, has no initialiser and is sure to link. */
    private boolean isInert(KnownClass type) {
        Boolean known = inert.get(type);
        if (known == null) {
            known = !hasInitialiser(type.file()) && (!type.isGuest() || verifies(type.file()));
            inert.put(type, known);
        }
        return known;
    }

    private static boolean hasInitialiser(ClassFile file) {
        for (MethodInfo method : file.methods()) {
            if (method.isClassInitialiser()) {
                return !file.name().equals(KnownClass.OBJECT);
            }
        }
        return false;
    }

    private boolean verifies(ClassFile file) {
        if (file.bytes().length > MAX_VERIFIED_BYTES) {
            return false;
        }
        try {
            BytecodeVerifier.verify(file, VerifierTypes.of(file, hierarchy));
            return true;
        } catch (VerificationException | NoClassDefFoundError | ClassCircularityError e) {
            // The runtime reports it, if the program ever gets that far.
            return false;
        }
    }

    /** Whether only its class's initialiser can write a field. Before version 53, any method of that class may. */
    boolean isWrittenOnce(FieldInfo field) {
        ClassFile owner = field.owner();
        if (!field.isStatic() || !field.isFinal() || !hierarchy.isGuest(owner.name())) {
            return false;
        } else if (owner.majorVersion() >= Opcodes.V9) {
            return true;
        }
        // Only code that has been verified is safe to scan.
        Set<String> written = staticsWrittenLate.get(owner);
        if (written == null && hierarchy.isInitialised(owner)) {
            written = staticsWrittenOutsideInitialiser(owner);
            staticsWrittenLate.put(owner, written);
        }
        return written != null && !written.contains(field.name());
    }

    private static Set<String> staticsWrittenOutsideInitialiser(ClassFile file) {
        Set<String> names = new HashSet<>();
        for (MethodInfo method : file.methods()) {
            Bytecode code = method.isClassInitialiser() ? null : method.code();
            for (int offset = 0; code != null && offset < code.length(); offset = code.next(offset)) {
                if (code.operation(offset) == Opcodes.PUTSTATIC) {
                    names.add(file.pool().fieldRef(code.poolIndex(offset)).name());
                }
            }
        }
        return names;
    }
}
