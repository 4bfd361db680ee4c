package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.host.CompiledLines;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.pass.Profile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Turns register code into classes of the host, for one VM. Threads may share it. */
public final class Backend {
    /** The compiled methods of one class loader, which can call one another by name. It lives as long as the loader. */
    private static final class Installed {
        final Map<GuestMethod, CompiledMethod> methods = new ConcurrentHashMap<>();
    }

    private final Events events;
    private final boolean isForColdCode;
    private final FinalMethods finalMethods;
    private final RuntimeCalls runtime;

    /**
     * Makes the backend of a VM.
     *
     * @param isForColdCode whether methods are compiled that may run too little for HotSpot to compile them in turn
     */
    public Backend(VirtualMachine vm, Events events, boolean isForColdCode) {
        this.isForColdCode = isForColdCode;
        this.events = events;
        this.finalMethods = new FinalMethods(vm, events);
        this.runtime = new RuntimeCalls(vm);
    }

    /**
     * Compiles a whole method.
     *
     * @throws NotCompilableException if it is too large, or its monitors are not nested
     */
    public CompiledMethod compile(GuestMethod method, RegisterCode code, Profile profile) {
        return compileFrom(Operation.PROLOGUE, method, code, profile);
    }

    /** Compiles the rest of a method, for a frame at an instruction. Its arguments are the frame's two arrays. */
    public CompiledMethod compileFrom(int start, GuestMethod method, RegisterCode code, Profile profile) {
        String className = CompiledLines.newClassName(method.owner());
        var unit = new Unit(this, method, className, code, start, profile);
        return MethodWriter.write(unit).define();
    }

    /** Lets code that is compiled from now on call a method by name. */
    public void install(GuestMethod method, CompiledMethod compiled) {
        if (!compiled.holder().isHidden()) {
            installedIn(method).methods.put(method, compiled);
        }
    }

    /** Must hear of each class before it has an instance. */
    public void classLoaded(GuestClass loaded) {
        finalMethods.classLoaded(loaded);
    }

    @Nullable
    CompiledMethod installed(GuestMethod method) {
        return installedIn(method).methods.get(method);
    }

    private static Installed installedIn(GuestMethod method) {
        ClassLoader loader = method.owner().type().getClassLoader();
        Installed known = Loaders.attachmentOf(loader, Installed.class);
        return known != null ? known : Loaders.attach(loader, Installed.class, new Installed());
    }

    boolean isForColdCode() {
        return isForColdCode;
    }

    Events events() {
        return events;
    }

    FinalMethods finalMethods() {
        return finalMethods;
    }

    RuntimeCalls runtime() {
        return runtime;
    }
}
