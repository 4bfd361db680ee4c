package dev.unstack.regvm.link;

import java.io.PrintStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The guest classes of one VM, in all its class loaders. A class that a guest lets go of can still be unloaded. */
public final class MethodArea {
    private final @Nullable PrintStream log;
    private final List<WeakReference<GuestClass>> classes = new ArrayList<>();

    /** Each stage in the life of a class is written to the log, if there is one. */
    public MethodArea(@Nullable PrintStream log) {
        this.log = log;
    }

    void add(GuestClass loaded) {
        synchronized (this) {
            classes.add(new WeakReference<>(loaded));
        }
        log("load", loaded);
    }

    void log(String stage, GuestClass guest) {
        if (log != null) {
            log.println("[" + stage + "] " + guest.type().getName());
        }
    }

    /** The guest classes, in the order in which they were loaded. */
    public synchronized List<GuestClass> classes() {
        List<GuestClass> alive = new ArrayList<>();
        for (WeakReference<GuestClass> reference : classes) {
            GuestClass guest = reference.get();
            if (guest != null) {
                alive.add(guest);
            }
        }
        return alive;
    }
}
