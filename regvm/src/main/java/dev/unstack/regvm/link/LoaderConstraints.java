package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Loaders;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the class names mean in one loader, and which of them must mean the same in another (JVMS 5.3.4). Verification
 * compares types by name alone, so without this a field could be read at the offset of another class's.
 *
 * <p>Names that must agree share one {@link Meaning}, by union and find. No class is loaded to impose a constraint.
 */
public final class LoaderConstraints {
    private static final class Meaning {
        @Nullable
        Meaning sameAs;

        /** Weak, since the meaning may be shared with a loader that outlives the class. */
        @Nullable
        WeakReference<Class<?>> type;

        Meaning representative() {
            Meaning found = this;
            for (Meaning next = sameAs; next != null; next = next.sameAs) {
                found = next;
            }
            return found;
        }

        @Nullable
        Class<?> type() {
            WeakReference<Class<?>> known = type;
            return known == null ? null : known.get();
        }
    }

    private final Map<String, Meaning> meanings = new ConcurrentHashMap<>();

    /** One for all the loaders of a VM. */
    private final Object lock;

    public LoaderConstraints(Object lock) {
        this.lock = lock;
    }

    private Meaning meaningOf(String name) {
        Meaning known = meanings.get(name);
        if (known == null) {
            known = new Meaning();
            meanings.put(name, known);
        }
        return known.representative();
    }

    /** Notes the class that this loader gave for a name. */
    void record(String name, Class<?> type, @Nullable ClassLoader loader) {
        synchronized (lock) {
            Meaning meaning = meaningOf(name);
            Class<?> required = meaning.type();
            if (required == null) {
                meaning.type = new WeakReference<>(type);
            } else if (required != type) {
                throw new LinkageError("loader constraint violation: loader " + Loaders.describe(loader)
                        + " wants to load class " + type.getName()
                        + ". A different class with the same name was previously loaded by "
                        + Loaders.describe(required.getClassLoader()) + ".");
            }
        }
    }

    /** Makes each class in a member's descriptor mean the same to its user and to the class that declares it. */
    static void impose(GuestClass user, RuntimeMember member) {
        ClassLoader loader = member.owner().type().getClassLoader();
        if (loader == user.type().getClassLoader()) {
            return;
        }
        String descriptor = member.descriptor();
        for (int start = descriptor.indexOf('L'); start >= 0; ) {
            int end = descriptor.indexOf(';', start);
            String name = descriptor.substring(start + 1, end);
            // Only the JDK can define a class of these packages.
            if (!name.startsWith("java/") && !user.namespace().constraints().unite(name, member.owner())) {
                throw new LinkageError("loader constraint violation: when resolving " + member + ", the class loader "
                        + Loaders.describe(user.type().getClassLoader()) + " of " + user + " and the class loader "
                        + Loaders.describe(loader) + " have different Class objects for the type " + name);
            }
            start = descriptor.indexOf('L', end);
        }
    }

    private boolean unite(String name, RuntimeClass declarer) {
        Class<?> inHost = declarer instanceof GuestClass
                ? null
                : Loaders.loadedBy(declarer.type().getClassLoader(), name);
        synchronized (lock) {
            Meaning ours = meaningOf(name);
            Meaning theirs = declarer instanceof GuestClass guest
                    ? guest.namespace().constraints().meaningOf(name)
                    : new Meaning();
            if (inHost != null) {
                theirs.type = new WeakReference<>(inHost);
            }
            Class<?> ourType = ours.type();
            Class<?> theirType = theirs.type();
            if (ourType != null && theirType != null) {
                return ourType == theirType;
            } else if (ourType != null) {
                theirs.sameAs = ours;
            } else if (ours != theirs) {
                ours.sameAs = theirs;
            }
            return true;
        }
    }
}
