package dev.unstack.regvm.link;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the member that a name means in a class: the searches of JVMS 5.4.3.2 to 5.4.3.4. */
public final class MemberLookup {
    private MemberLookup() {}

    static @Nullable RuntimeField field(RuntimeClass start, String name, String descriptor) {
        for (RuntimeClass type = start; type != null; type = type.superclass()) {
            RuntimeField field = type.declaredField(name, descriptor);
            for (RuntimeClass direct : field == null ? type.directInterfaces() : List.<RuntimeClass>of()) {
                field = field == null ? inInterface(direct, name, descriptor) : field;
            }
            if (field != null) {
                return field;
            }
        }
        return null;
    }

    private static @Nullable RuntimeField inInterface(RuntimeClass start, String name, String descriptor) {
        RuntimeField field = start.declaredField(name, descriptor);
        for (RuntimeClass above : start.allInterfaces()) {
            field = field == null ? above.declaredField(name, descriptor) : field;
        }
        return field;
    }

    public static @Nullable RuntimeMethod method(RuntimeClass start, String name, String descriptor) {
        RuntimeMethod method = inSuperclasses(start, name, descriptor);
        if (method == null && start.isInterface()) {
            method = RuntimeClass.of(Object.class).declaredMethod(name, descriptor);
            method = method != null && method.isPublic() && !method.isStatic() ? method : null;
        }
        if (method != null) {
            return method;
        }
        List<RuntimeMethod> candidates = mostSpecific(start, name, descriptor);
        List<RuntimeMethod> defaults = defaultsAmong(candidates);
        return defaults.size() == 1 ? defaults.get(0) : candidates.isEmpty() ? null : candidates.get(0);
    }

    public static @Nullable RuntimeMethod inSuperclasses(RuntimeClass start, String name, String descriptor) {
        for (RuntimeClass type = start; type != null; type = type.superclass()) {
            RuntimeMethod method = type.declaredMethod(name, descriptor);
            if (method != null) {
                return method;
            }
        }
        return null;
    }

    /** The methods of the class's interfaces that no subinterface among them redeclares. */
    static List<RuntimeMethod> mostSpecific(RuntimeClass start, String name, String descriptor) {
        List<RuntimeMethod> declared = new ArrayList<>();
        for (RuntimeClass above : start.allInterfaces()) {
            RuntimeMethod method = above.declaredMethod(name, descriptor);
            if (method != null && method.takesPartInSelection()) {
                declared.add(method);
            }
        }
        List<RuntimeMethod> specific = new ArrayList<>(declared);
        for (RuntimeMethod method : declared) {
            for (RuntimeMethod other : declared) {
                if (other != method
                        && method.owner().type().isAssignableFrom(other.owner().type())) {
                    specific.remove(method);
                }
            }
        }
        return specific;
    }

    static List<RuntimeMethod> defaultsAmong(List<RuntimeMethod> methods) {
        List<RuntimeMethod> defaults = new ArrayList<>();
        for (RuntimeMethod method : methods) {
            if (!method.isAbstract()) {
                defaults.add(method);
            }
        }
        return defaults;
    }

    /** JVMS 6.5, invokespecial: a call that names any superclass starts its search at the direct one. */
    @SuppressWarnings("NullAway") // the search ends at the resolved method, if not before
    static RuntimeMethod selectSpecial(GuestClass caller, Class<?> named, RuntimeMethod resolved) {
        RuntimeClass superclass = caller.superclass();
        boolean namesSuperclass = superclass != null && !named.isInterface() && named != caller.type();
        RuntimeClass start = namesSuperclass ? superclass : RuntimeClass.of(named);
        RuntimeMethod selected = method(start, resolved.name(), resolved.descriptor());
        while (selected.isStatic()) {
            selected = method(selected.owner().superclass(), resolved.name(), resolved.descriptor());
        }
        if (selected.owner().isInterface() && selected.owner() != start) {
            LinkErrors.checkDefaults(start, resolved);
        }
        if (selected.isAbstract()) {
            throw new AbstractMethodError(LinkErrors.describe(selected));
        }
        return selected;
    }
}
