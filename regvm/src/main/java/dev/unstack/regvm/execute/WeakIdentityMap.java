package dev.unstack.regvm.execute;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A map that neither keeps its keys alive nor calls their methods. A guest's thread or class loader may override {@code
 * hashCode}, and is entered here before its constructor has run. Not thread-safe.
 */
public final class WeakIdentityMap<K, V> {
    private static final class Key<K> extends WeakReference<K> {
        private final int hash;

        Key(K referent, @Nullable ReferenceQueue<K> queue) {
            super(referent, queue);
            this.hash = System.identityHashCode(referent);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(Object other) {
            K referent = get();
            return other == this || (referent != null && other instanceof Key<?> key && key.get() == referent);
        }
    }

    private final Map<Key<K>, V> entries = new LinkedHashMap<>();
    private final ReferenceQueue<K> collected = new ReferenceQueue<>();

    public @Nullable V get(K key) {
        return entries.get(new Key<>(key, null));
    }

    /** Adds an entry unless the key has one, and says whether it did. */
    public boolean add(K key, V value) {
        for (Reference<? extends K> gone = collected.poll(); gone != null; gone = collected.poll()) {
            entries.remove(gone);
        }
        return entries.putIfAbsent(new Key<>(key, collected), value) == null;
    }

    /** The keys that are still alive, oldest first. */
    public List<K> keys() {
        List<K> alive = new ArrayList<>();
        for (Key<K> key : entries.keySet()) {
            K referent = key.get();
            if (referent != null) {
                alive.add(referent);
            }
        }
        return alive;
    }
}
