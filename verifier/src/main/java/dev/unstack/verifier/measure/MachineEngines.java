package dev.unstack.verifier.measure;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.machine.RegisterMachine;
import dev.unstack.verifier.stack.StackEngine;

/** Finds the interpreter of a machine. */
public final class MachineEngines {
    private MachineEngines() {}

    /** The engine that runs a machine's code. The reference has no use for the options. */
    public static Engine of(Machine machine, TranslationOptions options) {
        if (machine instanceof RegisterMachine registers) {
            return new RegisterEngine(registers, options);
        }
        return machine.equals(Machine.STACK) ? new StackEngine() : new SchedulingEngine(options);
    }
}
