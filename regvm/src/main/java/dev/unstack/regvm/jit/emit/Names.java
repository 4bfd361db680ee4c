package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.host.ApplicationLoader;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.Access;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.RuntimeMember;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.JdkClasses;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * The classes and members that a compiled class may name in its bytecode. It shares a loader and a package with its
 * guest, but is neither a subclass nor a nestmate.
 *
 * <p>A class loader of the guest's own could tell if it were asked for a class early, so it is never asked.
 */
final class Names {
    private final GuestClass owner;
    private final ClassLoader loader;
    private final boolean isTrusted;
    private final Map<String, Optional<Class<?>>> known = new HashMap<>();

    Names(GuestClass owner) {
        this.owner = owner;
        this.loader = owner.type().getClassLoader();
        // Before it lets a trusted class use a private member, HotSpot loads the host of that member's nest.
        this.isTrusted = Intrinsics.TRUSTED_BASE != null
                && (loader instanceof ApplicationLoader || owner.file().nestHost() == null)
                && !VirtualMachine.of(owner).options().distrustsCode();
    }

    /** Whether the host will neither verify the compiled class nor check its access. */
    boolean isTrusted() {
        return isTrusted;
    }

    /** The class of an internal name or an array descriptor, if it is loaded or belongs to the JDK. */
    @Nullable
    Class<?> loaded(String name) {
        if (name.charAt(0) == '[') {
            Class<?> component = typeOf(Type.getType(name.substring(1)));
            return component == null ? null : component.arrayType();
        }
        return name.equals(owner.name())
                ? owner.type()
                : known.computeIfAbsent(name, this::find).orElse(null);
    }

    private Optional<Class<?>> find(String name) {
        GuestClass defined = owner.namespace().defined(name);
        if (defined != null) {
            return Optional.of(defined.type());
        }
        String binaryName = name.replace('/', '.');
        return Optional.ofNullable(
                loader instanceof ApplicationLoader && JdkClasses.ownsPackageOf(name)
                        ? Loaders.loadedBy(loader, name)
                        : Loaders.alreadyLoadedBy(loader, binaryName));
    }

    /** The class of a type in a descriptor, or null. The application loader is made to load it if need be. */
    @Nullable
    Class<?> typeOf(Type type) {
        if (!Descriptors.isReference(type)) {
            return owner.pool().loadType(type.getDescriptor());
        }
        String name = type.getInternalName();
        Class<?> found = loaded(name);
        if (found == null && type.getSort() == Type.OBJECT) {
            found = loadUnnoticed(name);
            known.put(name, Optional.ofNullable(found));
        }
        return found;
    }

    private @Nullable Class<?> loadUnnoticed(String name) {
        try {
            if (name.startsWith("java/")) {
                return Loaders.loadedBy(ClassLoader.getPlatformClassLoader(), name);
            }
            return loader instanceof ApplicationLoader ? Loaders.loadedBy(loader, name) : null;
        } catch (LinkageError | SecurityException leftForItsFirstUse) {
            return null;
        }
    }

    boolean canName(@Nullable Class<?> type) {
        if (type == null || type.isHidden()) {
            return false;
        } else if (type.isArray()) {
            return canName(type.getComponentType());
        }
        return type.isPrimitive()
                || ((isTrusted || Access.allowsClass(owner.type(), type)) && typeOf(Type.getType(type)) == type);
    }

    /** Whether a plain instruction may use a member. */
    boolean canUse(RuntimeMember member) {
        return isTrusted
                || member.isPublic()
                || (!member.isPrivate()
                        && Access.inSamePackage(owner.type(), member.owner().type()));
    }

    /** The class that an operand must be cast to for a type in a descriptor, or null if that cannot be done. */
    @Nullable
    Class<?> required(Type type) {
        Class<?> found = typeOf(type);
        return found != null && (found.isInterface() || canName(found)) ? found : null;
    }

    /** The type with which a parameter or a result is declared. Verification does not vouch for an interface. */
    Class<?> declarable(Type type) {
        return declarable(typeOf(Descriptors.isReference(type) ? type : Descriptors.erase(type)));
    }

    Class<?> declarable(@Nullable Class<?> type) {
        return type != null && !type.isInterface() && canName(type) ? type : Object.class;
    }
}
