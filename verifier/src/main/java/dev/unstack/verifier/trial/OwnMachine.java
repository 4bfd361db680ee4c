package dev.unstack.verifier.trial;

import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.runtime.Code;
import dev.unstack.regvm.runtime.Engine;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.stack.StackEngine;
import org.jspecify.annotations.Nullable;

/** One of our own engines. Each run gets a VM of its own. */
public final class OwnMachine implements Machine {
    private enum Kind {
        STACK,
        REGISTER,
        JIT
    }

    private final Kind kind;
    private final TranslationOptions pipeline;

    private OwnMachine(Kind kind, TranslationOptions pipeline) {
        this.kind = kind;
        this.pipeline = pipeline;
    }

    public static OwnMachine stack() {
        return new OwnMachine(Kind.STACK, TranslationOptions.at(Level.O0));
    }

    /** If the pipeline checks the IR after each pass, its passes are not trusted, and the VM checks types as well. */
    public static OwnMachine register(TranslationOptions pipeline) {
        return new OwnMachine(Kind.REGISTER, pipeline);
    }

    /** The register code that a method was decoded from, or null if it ran on the stack interpreter. */
    public static @Nullable RegisterCode registerCodeOf(Code code) {
        return code instanceof RegisterMethod method ? method.registerCode() : null;
    }

    public OwnMachine withPipeline(TranslationOptions other) {
        return new OwnMachine(kind, other);
    }

    /** This machine without its compiler. */
    public OwnMachine interpreted() {
        return compiles() ? register(pipeline) : this;
    }

    public TranslationOptions pipeline() {
        return pipeline;
    }

    public boolean runsRegisterCode() {
        return kind != Kind.STACK;
    }

    public boolean compiles() {
        return kind == Kind.JIT;
    }

    @Override
    public String name() {
        boolean addsPasses = pipeline.level() != Level.O2 && !pipeline.passes().isEmpty();
        return switch (kind) {
            case STACK -> "stack";
            case REGISTER -> "register " + pipeline.level().flag() + (addsPasses ? "+passes" : "");
            case JIT -> "jit";
        };
    }

    @Override
    public Result run(Subject subject, Budget budget) {
        return run(subject, budget, Probe.NONE);
    }

    public Result run(Subject subject, Budget budget, Probe probe) {
        Engine engine = kind == Kind.STACK ? new StackEngine() : new RegisterEngine(probe.configure(pipeline));
        return new GuestRun(subject, budget, pipeline.checksEachPass()).on(engine, probe);
    }
}
