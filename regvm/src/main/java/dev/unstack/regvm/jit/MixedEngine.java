package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.StandardPasses;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Interprets register code, and compiles the methods that turn out hot. It serves one VM. If that counts or observes
 * instructions, nothing is compiled.
 */
public final class MixedEngine extends RegisterEngine {
    private final TranslationOptions translation;
    private final JitOptions options;
    private final AtomicInteger entered = new AtomicInteger();

    /** Made when the first method is hot, so that a short program loads none of it. */
    private volatile @Nullable Compiler compiler;

    public MixedEngine(TranslationOptions translation, JitOptions options) {
        super(options.threshold() == 0 ? forCompiler(translation) : forInterpreter(translation));
        this.translation = forCompiler(translation);
        this.options = options;
    }

    /** Most methods never get hot, and optimising them would take longer than it saves. */
    private static TranslationOptions forInterpreter(TranslationOptions asked) {
        return isStandard(asked) ? asked.withPasses(List.of()) : asked;
    }

    /** HotSpot inlines and shapes loops itself, and warms up far later on methods that our passes have made long. */
    private static TranslationOptions forCompiler(TranslationOptions asked) {
        return isStandard(asked) ? asked.withPasses(StandardPasses.compiling()) : asked;
    }

    /** Any other pipeline is on trial, and runs as it is on every method. */
    private static boolean isStandard(TranslationOptions asked) {
        return asked.passes().equals(StandardPasses.optimising());
    }

    @Override
    public RegisterMethod prepare(GuestMethod method) {
        RegisterMethod code = super.prepare(method);
        entered.incrementAndGet();
        VmOptions vm = VirtualMachine.of(method.owner()).options();
        Predicate<MethodInfo> filter = options.filter();
        if (!vm.counts()
                && vm.observer() == null
                && !mayBeStopped(method)
                && (filter == null || filter.test(method.info()))) {
            new Tiers(this, code).insertProbes(code);
        }
        return code;
    }

    @Override
    public void classLoaded(GuestClass loaded) {
        Compiler known = compiler;
        if (known != null) {
            known.classLoaded(loaded);
        }
    }

    /** Compiled code overflows when the host's stack does, so that must not be much larger than the guest's. */
    @Override
    public long hostHeadroom() {
        return 4L << 20;
    }

    /** The methods that were entered and never compiled. */
    public int methodsInterpreted() {
        return entered.get() - methodsCompiled();
    }

    public int methodsCompiled() {
        Compiler known = compiler;
        return known == null ? 0 : known.methodsCompiled();
    }

    public List<CompileFailure> failures() {
        Compiler known = compiler;
        return known == null ? List.of() : known.failures();
    }

    JitOptions options() {
        return options;
    }

    /** How the optimising compiler translates. */
    TranslationOptions translation() {
        return translation;
    }

    synchronized Compiler compiler(VirtualMachine vm) {
        Compiler known = compiler;
        if (known == null) {
            known = new Compiler(this, vm);
            compiler = known;
        }
        return known;
    }
}
