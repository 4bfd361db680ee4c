package dev.unstack.regvm.link;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A loaded class, as linking sees it: one of the guest's, or one that the host runs. */
public abstract sealed class RuntimeClass permits GuestClass, HostClass {
    private final Class<?> type;
    private volatile @Nullable List<RuntimeClass> allInterfaces;

    RuntimeClass(Class<?> type) {
        this.type = type;
    }

    public static RuntimeClass of(Class<?> type) {
        GuestClass guest = Namespace.guestOf(type);
        return guest != null ? guest : HostClass.forType(type);
    }

    /** The host's class: for a guest, its shell. */
    public final Class<?> type() {
        return type;
    }

    /** The internal name. */
    public abstract String name();

    /** The methods that this class declares, without the constructors of a host class. */
    public abstract List<? extends RuntimeMethod> methods();

    public abstract @Nullable RuntimeMethod declaredMethod(String name, String descriptor);

    public abstract @Nullable RuntimeField declaredField(String name, String descriptor);

    /** The dispatch tables. A guest class is linked first. */
    public abstract MethodTables tables();

    /** Initialises the class unless that has been done, or this thread is doing it. */
    public abstract void initialise();

    /** Whether the initialiser has run to its end, so that code may stop asking for it. */
    public abstract boolean isInitialised();

    public final boolean isInterface() {
        return type.isInterface();
    }

    /** Null for {@code Object} and for an interface. */
    public final @Nullable RuntimeClass superclass() {
        Class<?> superclass = type.getSuperclass();
        return superclass == null ? null : of(superclass);
    }

    public final List<RuntimeClass> directInterfaces() {
        List<RuntimeClass> interfaces = new ArrayList<>();
        for (Class<?> direct : type.getInterfaces()) {
            interfaces.add(of(direct));
        }
        return interfaces;
    }

    /** Every interface above this class, once each. */
    public final List<RuntimeClass> allInterfaces() {
        List<RuntimeClass> known = allInterfaces;
        if (known == null) {
            Set<RuntimeClass> found = new LinkedHashSet<>();
            RuntimeClass superclass = superclass();
            if (superclass != null) {
                found.addAll(superclass.allInterfaces());
            }
            for (RuntimeClass direct : directInterfaces()) {
                found.add(direct);
                found.addAll(direct.allInterfaces());
            }
            known = List.copyOf(found);
            allInterfaces = known;
        }
        return known;
    }

    @Override
    public final String toString() {
        return type.getName();
    }
}
