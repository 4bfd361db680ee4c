package dev.unstack.conformance;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.stack.StackEngine;
import java.util.List;
import java.util.function.Supplier;

/** Each way in which a program can be run, as an engine for this process and as options for another. */
enum Mode {
    STACK(StackEngine::new, "--engine", "stack"),
    REGISTER_O0(() -> interpreter(Level.O0), "-Xint", "-O0"),
    REGISTER_O1(() -> interpreter(Level.O1), "-Xint", "-O1"),
    REGISTER_O2(() -> interpreter(Level.O2), "-Xint", "-O2"),
    COMPILED(() -> mixed(JitOptions.COMPILE_ALL), "-Xcomp"),
    /** Methods are profiled, compiled and replaced on the stack part-way through their work. */
    MIXED(() -> mixed(JitOptions.SERVER.withThreshold(3)), "-XX:CompileThreshold=3");

    private final Supplier<Engine> engine;
    private final List<String> options;

    Mode(Supplier<Engine> engine, String... options) {
        this.engine = engine;
        this.options = List.of(options);
    }

    private static Engine interpreter(Level level) {
        return new RegisterEngine(TranslationOptions.at(level));
    }

    private static Engine mixed(JitOptions options) {
        return new MixedEngine(TranslationOptions.at(Level.O2), options);
    }

    VirtualMachine newVm(VmOptions vmOptions) {
        return new VirtualMachine(vmOptions, engine.get());
    }

    List<String> options() {
        return options;
    }
}
