package dev.unstack.regvm.link;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodRef;
import java.io.PrintStream;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The guest classes of one VM, in all its class loaders. A class that a guest lets go of can still be unloaded. */
public final class MethodArea {
    private static final boolean THREADS_CAN_BE_STOPPED = Runtime.version().feature() < 20;

    private final @Nullable PrintStream log;
    private final Set<Reference<? extends GuestClass>> classes = new LinkedHashSet<>();
    private final ReferenceQueue<GuestClass> unloaded = new ReferenceQueue<>();

    /** For each package, the classes on which its code calls a method {@code stop()}. They need not be loaded yet. */
    private final Map<String, Set<String>> stopped = new ConcurrentHashMap<>();

    /** Each stage in the life of a class is written to the log, if there is one. */
    public MethodArea(@Nullable PrintStream log) {
        this.log = log;
    }

    void add(GuestClass loaded) {
        synchronized (this) {
            for (Reference<? extends GuestClass> gone = unloaded.poll(); gone != null; gone = unloaded.poll()) {
                classes.remove(gone);
            }
            classes.add(new WeakReference<>(loaded, unloaded));
        }
        if (THREADS_CAN_BE_STOPPED) {
            noteCallsOfStop(loaded);
        }
        log("load", loaded);
    }

    void log(String stage, GuestClass guest) {
        if (log != null) {
            log.println("[" + stage + "] " + guest.type().getName());
        }
    }

    /** How many guest classes there are, with any that were unloaded only lately. */
    public synchronized int size() {
        return classes.size();
    }

    /** The guest classes, in the order in which they were loaded. */
    public synchronized List<GuestClass> classes() {
        List<GuestClass> alive = new ArrayList<>();
        for (Reference<? extends GuestClass> reference : classes) {
            GuestClass guest = reference.get();
            if (guest != null) {
                alive.add(guest);
            }
        }
        return alive;
    }

    /** Whether a class of this one's package names {@code Thread.stop}, which can throw at any instruction. */
    public boolean mayStopThreadsIn(GuestClass guest) {
        for (String name : stopped.getOrDefault(guest.type().getPackageName(), Set.of())) {
            if (isThread(name, guest.namespace())) {
                return true;
            }
        }
        return false;
    }

    private void noteCallsOfStop(GuestClass guest) {
        ConstantPool pool = guest.file().pool();
        for (int index = 1; index < pool.size(); index++) {
            MethodRef ref = pool.tag(index) == ConstantPool.METHOD_REF ? pool.methodRef(index) : null;
            if (ref != null && ref.name().equals("stop") && ref.descriptor().equals("()V")) {
                stopped.computeIfAbsent(guest.type().getPackageName(), unused -> ConcurrentHashMap.newKeySet())
                        .add(ref.owner());
            }
        }
    }

    private static boolean isThread(String name, Namespace namespace) {
        String type = name;
        for (int depth = 0; type != null && depth < ClassHierarchy.MAX_DEPTH; depth++) {
            if (type.equals("java/lang/Thread")) {
                return true;
            }
            ClassFile file = namespace.find(type);
            type = file == null ? null : file.superName();
        }
        return false;
    }
}
