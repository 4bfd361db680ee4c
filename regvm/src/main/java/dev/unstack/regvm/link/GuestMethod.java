package dev.unstack.regvm.link;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Modifier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method of the program. */
public final class GuestMethod extends RuntimeMethod {
    private final GuestClass owner;
    private final MethodInfo info;
    private @Nullable MutableCallSite hostEntry;
    private @Nullable MutableCallSite directEntry;
    private @Nullable Boolean overwritesArgument;
    private boolean hasHandle;

    GuestMethod(GuestClass owner, MethodInfo info) {
        super(info.name(), info.isStatic() ? info.access() | Modifier.STATIC : info.access(), info.index());
        this.owner = owner;
        this.info = info;
    }

    @Override
    public GuestClass owner() {
        return owner;
    }

    @Override
    public String descriptor() {
        return info.descriptor();
    }

    public MethodInfo info() {
        return info;
    }

    public boolean hasCode() {
        return info.code() != null;
    }

    /** What the shell's trampoline calls: the interpreter, until a compiler has something better. */
    public synchronized MutableCallSite hostEntry() {
        if (hostEntry == null) {
            hostEntry = new MutableCallSite(owner.context.interpreting(this));
        }
        return hostEntry;
    }

    /** As {@link #hostEntry}, for a call through an interface: the site gives the object to call. */
    public synchronized MutableCallSite directEntry(Function<GuestMethod, Object> interpreting) {
        if (directEntry == null) {
            directEntry = new MutableCallSite(MethodHandles.constant(Object.class, interpreting.apply(this)));
        }
        return directEntry;
    }

    /** Gives {@link #hostEntry} another target, and {@link #directEntry} too if there is an object for that. */
    public synchronized void retarget(MethodHandle erased, @Nullable Object direct) {
        hostEntry = retargeted(hostEntry, erased);
        if (direct != null) {
            directEntry = retargeted(directEntry, MethodHandles.constant(Object.class, direct));
        }
    }

    private static MutableCallSite retargeted(@Nullable MutableCallSite site, MethodHandle target) {
        if (site == null) {
            return new MutableCallSite(target);
        }
        site.setTarget(target);
        return site;
    }

    /** Whether this method lets go of an argument, as far as {@link #overwritesArgument(MethodInfo)} tells. */
    public boolean overwritesArgument() {
        Boolean known = overwritesArgument;
        if (known == null) {
            known = overwritesArgument(info);
            overwritesArgument = known;
        }
        return known;
    }

    /** Whether a method's code, which need not be verified, stores into the slot of a reference parameter. */
    public static boolean overwritesArgument(MethodInfo method) {
        Bytecode code = method.code();
        try {
            for (int offset = 0;
                    code != null && offset < code.length();
                    offset = Math.max(code.next(offset), offset + 1)) {
                if (code.operation(offset) == Opcodes.ASTORE && code.localSlot(offset) < method.parameterSlots()) {
                    return true;
                }
            }
            return false;
        } catch (RuntimeException malformed) {
            return false;
        }
    }

    /** Whether a method handle constant has named this method. */
    public boolean hasHandle() {
        return hasHandle;
    }

    void noteHandle() {
        hasHandle = true;
    }

    public String erasedDescriptor() {
        return Descriptors.erase(descriptor(), !isStatic());
    }
}
