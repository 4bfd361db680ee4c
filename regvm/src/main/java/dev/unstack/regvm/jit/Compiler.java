package dev.unstack.regvm.jit;

import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.jit.emit.Backend;
import dev.unstack.regvm.jit.emit.CompiledMethod;
import dev.unstack.regvm.jit.emit.NotCompilableException;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Compiles the hot methods of one VM, on the guest's own threads, and keeps the record of that. */
final class Compiler {
    /** The calls after which HotSpot compiles a method. */
    private static final int HOT_ON_THE_HOST = 200;

    private final MixedEngine engine;
    private final CompilationLog log;
    private final Backend backend;
    private final AtomicInteger methodsCompiled = new AtomicInteger();
    private final List<CompileFailure> failures = new CopyOnWriteArrayList<>();

    Compiler(MixedEngine engine, VirtualMachine vm) {
        this.engine = engine;
        this.log = new CompilationLog(engine.options().log());
        this.backend = new Backend(vm, log, engine.options().threshold() < HOT_ON_THE_HOST);
    }

    /** Compiles a method. Returns null if it has to stay interpreted. */
    @Nullable
    Activation compile(RegisterMethod interpreted, boolean optimises, boolean isProfiled) {
        GuestMethod method = interpreted.method;
        try {
            CompiledMethod compiled = generate(interpreted, isProfiled);
            var activation = new Activation(interpreted, compiled);
            backend.install(method, compiled);
            methodsCompiled.incrementAndGet();
            log.event(optimises ? "server" : "client", method, compiled.codeBytes() + " bytes");
            return activation;
        } catch (RuntimeException | LinkageError e) {
            failures.add(new CompileFailure(method.info(), e));
            log.event("interpreted", method, reasonFor(e));
            return null;
        }
    }

    private CompiledMethod generate(RegisterMethod interpreted, boolean isProfiled) {
        GuestMethod method = interpreted.method;
        RecordedProfile profile = profileOf(method.owner());
        TranslationOptions options = engine.translation().withProfile(profile);
        if (method.owner().type().isHidden()) {
            // The frames of its code are hidden, and those of a method inlined into it must not be.
            return backend.compile(method, translate(method, options.withPasses(List.of())), profile);
        }
        try {
            RegisterCode code = isProfiled ? translate(method, options) : interpreted.registerCode();
            return backend.compile(method, code, profile);
        } catch (NotCompilableException whenOptimised) {
            // Passes lengthen code, and move what they know cannot throw away from the handler that unlocks a monitor.
            return backend.compile(method, translate(method, options.withPasses(List.of())), profile);
        }
    }

    private RegisterCode translate(GuestMethod method, TranslationOptions options) {
        return engine.translatorFor(method.owner()).withOptions(options).translate(method.info());
    }

    /** Compiles the rest of a method from the head of a loop. Returns null if the loop has to stay interpreted. */
    @Nullable
    Activation compileLoop(RegisterMethod interpreted, int head) {
        GuestMethod method = interpreted.method;
        String place = "at instruction " + head + ", ";
        try {
            CompiledMethod compiled =
                    backend.compileFrom(head, method, interpreted.registerCode(), profileOf(method.owner()));
            log.event("osr", method, place + compiled.codeBytes() + " bytes");
            return new Activation(interpreted, compiled);
        } catch (RuntimeException | LinkageError e) {
            if (!(e instanceof NotCompilableException)) {
                failures.add(new CompileFailure(method.info(), e));
            }
            log.event("interpreted", method, place + reasonFor(e));
            return null;
        }
    }

    private static String reasonFor(Throwable failure) {
        return failure instanceof NotCompilableException ? String.valueOf(failure.getMessage()) : failure.toString();
    }

    /** Each class loader has a profile of its own, since a profile names classes. */
    RecordedProfile profileOf(GuestClass owner) {
        ClassLoader loader = owner.type().getClassLoader();
        RecordedProfile known = Loaders.attachmentOf(loader, RecordedProfile.class);
        return known != null ? known : Loaders.attach(loader, RecordedProfile.class, new RecordedProfile());
    }

    void classLoaded(GuestClass loaded) {
        backend.classLoaded(loaded);
    }

    int methodsCompiled() {
        return methodsCompiled.get();
    }

    List<CompileFailure> failures() {
        return List.copyOf(failures);
    }
}
