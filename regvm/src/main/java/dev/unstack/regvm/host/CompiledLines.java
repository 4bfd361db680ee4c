package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.link.GuestClass;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the line numbers of a compiled class mean: line {@code n} is location {@code n - 1}. */
public final class CompiledLines {
    private static final AtomicLong SERIAL_NUMBERS = new AtomicLong();

    /** By class name, which is all that a frame tells. The names are unique in the process. */
    private static final Map<String, Entry> BY_NAME = new ConcurrentHashMap<>();

    private static final ReferenceQueue<CompiledLines> UNLOADED = new ReferenceQueue<>();

    private final GuestClass owner;
    private final List<Location> locations;

    private CompiledLines(GuestClass owner, List<Location> locations) {
        this.owner = owner;
        this.locations = locations;
    }

    /** An internal name for a class that is to hold compiled code of a guest class. */
    public static String newClassName(GuestClass owner) {
        return owner.name() + "$$Jit" + SERIAL_NUMBERS.incrementAndGet();
    }

    /** Makes the lines of a class known, for as long as the result is kept. */
    public static CompiledLines register(String className, GuestClass owner, List<Location> locations) {
        for (Reference<?> gone = UNLOADED.poll(); gone != null; gone = UNLOADED.poll()) {
            BY_NAME.remove(((Entry) gone).className);
        }
        var lines = new CompiledLines(owner, locations);
        BY_NAME.put(className, new Entry(className, lines));
        return lines;
    }

    static @Nullable CompiledLines of(String className) {
        Entry entry = BY_NAME.get(className);
        return entry == null ? null : entry.get();
    }

    GuestClass owner() {
        return owner;
    }

    @Nullable
    Location at(int line) {
        return line < 1 ? null : locations.get(line - 1);
    }

    private static final class Entry extends WeakReference<CompiledLines> {
        final String className;

        Entry(String className, CompiledLines lines) {
            super(lines, UNLOADED);
            this.className = className;
        }
    }
}
