package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Descriptors;
import dev.unstack.regvm.host.HostEntries;
import dev.unstack.regvm.runtime.Exit.Ending;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.MutableCallSite;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A method of the program. It is decoded at its first call. */
public final class GuestMethod extends RuntimeMethod {
    private final GuestClass owner;
    private final MethodInfo info;
    private @Nullable MutableCallSite hostEntry;
    private boolean hasHandle;

    GuestMethod(GuestClass owner, MethodInfo info) {
        super(
                info.name(),
                info.isStatic() ? info.access() | Modifier.STATIC : info.access(),
                info.index(),
                !info.isNative());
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

    /** The first operation of this method. Finding it can link the class, and so run other guest code. */
    public Operation entry() {
        Operation known = entry;
        return known != null ? known : prepare();
    }

    private Operation prepare() {
        owner.link();
        try {
            return decodeOnce();
        } catch (RuntimeException e) {
            throw owner.vm.process().stop(Ending.FAILED, e);
        }
    }

    private synchronized Operation decodeOnce() {
        Operation known = entry;
        if (known == null) {
            Code code = owner.vm.engine().prepare(this);
            known = link(code);
            owner.vm.methodArea().prepared(code);
            entry = known;
        }
        return known;
    }

    /** Makes decoded code of this method ready to run, and returns its first operation. */
    public Operation link(Code code) {
        Probes.insert(code, owner.vm.options());
        return code.link();
    }

    /** A frame on top of this thread's stack, into which the host can put the arguments. */
    public Frame newEntryFrame() {
        int size = entry().code.frameSize;
        return owner.vm.stacks().current().top.calleeWith(size);
    }

    /** What the shell's trampoline calls: the interpreter, until a compiler has something better. */
    public synchronized MutableCallSite hostEntry() {
        if (hostEntry == null) {
            hostEntry = new MutableCallSite(HostEntries.interpreting(this));
        }
        return hostEntry;
    }

    /** Whether a method handle constant has named this method. */
    public boolean hasHandle() {
        return hasHandle;
    }

    void noteHandle() {
        hasHandle = true;
    }

    /** Whether anything has linked to {@link #hostEntry} yet. */
    public synchronized boolean hasHostEntry() {
        return hostEntry != null;
    }

    public String erasedDescriptor() {
        return Descriptors.erase(descriptor(), !isStatic());
    }
}
