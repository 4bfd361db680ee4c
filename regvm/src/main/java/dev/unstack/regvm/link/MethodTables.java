package dev.unstack.regvm.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Selects the method that a call runs on an instance of one class (JVMS 5.4.6).
 *
 * <p>In the vtable, inherited entries come first and an override keeps the slot of what it overrides. A table for an
 * interface is made at the first call through it, and each entry is filled at its first use.
 */
public final class MethodTables {
    private record InterfaceTable(
            RuntimeClass of,
            @Nullable RuntimeMethod[] methods,
            @Nullable InterfaceTable next) {}

    private final RuntimeClass owner;
    private final RuntimeMethod[] vtable;
    private @Nullable InterfaceTable interfaceTables;

    MethodTables(RuntimeClass owner, List<? extends RuntimeMethod> declared) {
        this.owner = owner;
        RuntimeClass superclass = owner.superclass();
        List<RuntimeMethod> table = new ArrayList<>(
                superclass == null ? List.of() : superclass.tables().vtable());
        Map<String, RuntimeMethod> bySignature = new HashMap<>();
        for (RuntimeMethod method : owner.isInterface() ? List.<RuntimeMethod>of() : declared) {
            if (method.takesPartInSelection()) {
                bySignature.put(method.signature(), method);
            }
        }
        for (int slot = 0; slot < table.size(); slot++) {
            RuntimeMethod inherited = table.get(slot);
            RuntimeMethod method = bySignature.get(inherited.signature());
            if (method != null && overrides(method, slot)) {
                table.set(slot, method);
                // A package-private method cannot stand for a slot that other packages may override.
                if (method.slot == RuntimeMethod.NO_SLOT
                        && (!method.isPackagePrivate() || inherited.isPackagePrivate())) {
                    method.slot = slot;
                }
            }
        }
        for (RuntimeMethod method : declared) {
            boolean isNew = method.slot == RuntimeMethod.NO_SLOT || method.slot == table.size();
            if (isNew && bySignature.get(method.signature()) == method) {
                method.slot = table.size();
                table.add(method);
            }
        }
        this.vtable = table.toArray(new RuntimeMethod[0]);
    }

    /** JVMS 5.4.5: a package-private method is overridden only from its package, or through one that is. */
    private static boolean overrides(RuntimeMethod method, int slot) {
        for (RuntimeClass above = method.owner().superclass(); above != null; above = above.superclass()) {
            RuntimeMethod[] table = above.tables().vtable;
            if (slot < table.length
                    && (!table[slot].isPackagePrivate()
                            || Access.inSamePackage(
                                    table[slot].owner().type(), method.owner().type()))) {
                return true;
            }
        }
        return false;
    }

    public List<RuntimeMethod> vtable() {
        return List.of(vtable);
    }

    /** The entry for a method, or null if it has not been filled. The declarer is its interface, if it has one. */
    public @Nullable RuntimeMethod known(RuntimeMethod resolved, @Nullable RuntimeClass declarer) {
        return declarer == null ? vtable[resolved.slot] : knownImplementation(declarer, resolved.index);
    }

    private @Nullable RuntimeMethod knownImplementation(RuntimeClass declarer, int index) {
        InterfaceTable table = tableFor(declarer);
        return table == null ? null : table.methods[index];
    }

    private @Nullable InterfaceTable tableFor(RuntimeClass declarer) {
        InterfaceTable table = interfaceTables;
        while (table != null && table.of != declarer) {
            table = table.next;
        }
        return table;
    }

    /** The method that a call of the resolved one runs, or null if the call must fail. */
    public @Nullable RuntimeMethod select(RuntimeMethod resolved) {
        RuntimeClass declarer = resolved.owner();
        if (!declarer.isInterface()) {
            return vtable[resolved.slot];
        }
        RuntimeMethod selected = knownImplementation(declarer, resolved.index);
        if (selected == null) {
            selected = implementationOf(resolved);
            int size = declarer.methods().size();
            synchronized (this) {
                InterfaceTable table = tableFor(declarer);
                if (table == null) {
                    table = new InterfaceTable(declarer, new RuntimeMethod[size], interfaceTables);
                    interfaceTables = table;
                }
                table.methods[resolved.index] = selected;
            }
        }
        return selected;
    }

    private @Nullable RuntimeMethod implementationOf(RuntimeMethod wanted) {
        for (RuntimeClass type = owner; type != null; type = type.superclass()) {
            RuntimeMethod method = type.declaredMethod(wanted.name(), wanted.descriptor());
            if (method != null && method.takesPartInSelection()) {
                return method.isPublic() ? method : null;
            }
        }
        List<RuntimeMethod> defaults =
                MemberLookup.defaultsAmong(MemberLookup.mostSpecific(owner, wanted.name(), wanted.descriptor()));
        return defaults.size() == 1 ? defaults.get(0) : null;
    }
}
