package dev.unstack.verifier.trial;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.jit.CompileFailure;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.verifier.stack.StackEngine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of our own engines. Each run gets a VM of its own. */
public final class OwnMachine implements Machine {
    private final boolean runsRegisterCode;
    private final TranslationOptions pipeline;
    private final @Nullable JitOptions compiler;

    private OwnMachine(boolean runsRegisterCode, TranslationOptions pipeline, @Nullable JitOptions compiler) {
        this.runsRegisterCode = runsRegisterCode;
        this.pipeline = pipeline;
        this.compiler = compiler;
    }

    public static OwnMachine stack() {
        return new OwnMachine(false, TranslationOptions.at(Level.O0), null);
    }

    /** If the pipeline checks the IR after each pass, its passes are not trusted, and the VM checks types as well. */
    public static OwnMachine register(TranslationOptions pipeline) {
        return new OwnMachine(true, pipeline, null);
    }

    /** The register code that a method was decoded from, or null if it ran on the stack interpreter. */
    public static @Nullable RegisterCode registerCodeOf(Code code) {
        return code instanceof RegisterMethod method ? method.registerCode() : null;
    }

    public OwnMachine withPipeline(TranslationOptions other) {
        return new OwnMachine(runsRegisterCode, other, compiler);
    }

    /** The register VM with this pipeline, and with this compiler or none. */
    public OwnMachine withCompiler(@Nullable JitOptions options) {
        return new OwnMachine(true, pipeline, options);
    }

    public TranslationOptions pipeline() {
        return pipeline;
    }

    public List<String> passNames() {
        return pipeline.passes().stream().map(Pass::name).toList();
    }

    /** Whether the pipeline is just that of its level. */
    public boolean hasStandardPasses() {
        return passNames()
                .equals(register(TranslationOptions.at(pipeline.level())).passNames());
    }

    public @Nullable JitOptions compiler() {
        return compiler;
    }

    public boolean runsRegisterCode() {
        return runsRegisterCode;
    }

    public boolean compiles() {
        return compiler != null;
    }

    @Override
    public String name() {
        if (!runsRegisterCode) {
            return "stack";
        }
        boolean addsPasses = pipeline.level() != Level.O2 && !pipeline.passes().isEmpty();
        return compiles() ? "jit" : "register " + pipeline.level().flag() + (addsPasses ? "+passes" : "");
    }

    @Override
    public Result run(Subject subject, Budget budget) {
        return run(subject, budget, Probe.NONE);
    }

    public Result run(Subject subject, Budget budget, Probe probe) {
        GuestRun run = new GuestRun(subject, budget, pipeline.checksEachPass());
        if (compiler == null) {
            return run.on(runsRegisterCode ? new RegisterEngine(probe.configure(pipeline)) : new StackEngine(), probe);
        }
        MixedEngine engine = new MixedEngine(probe.configure(pipeline), compiler);
        Result result = run.on(engine, probe);
        // A method that crashes the compiler stays interpreted, so the program's own result would hide the fault.
        return engine.failures().stream()
                .filter(CompileFailure::isFault)
                .findFirst()
                .map(failure -> Result.failed(failure.cause()))
                .orElse(result);
    }
}
