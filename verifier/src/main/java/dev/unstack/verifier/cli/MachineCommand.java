package dev.unstack.verifier.cli;

import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.run.OwnEngine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that works on one machine. */
abstract class MachineCommand extends UnstackCommand {
    @Option(
            names = {"--machine", "--engine"},
            paramLabel = "NAME",
            order = 0,
            description = "register (default), stack, stack-opt, accumulator, two-address or register-K.")
    private @Nullable String machineName;

    @Override
    boolean takeQuickly(String option, String value) {
        if (!option.equals("--machine") && !option.equals("--engine")) {
            return false;
        }
        machineName = value;
        return true;
    }

    final Machine machine() {
        return machineName == null ? Machine.REGISTER : Machine.named(machineName);
    }

    /** The machine's interpreter, with the pipeline that the command line asks for. */
    final OwnEngine interpreter() {
        return machine().equals(Machine.STACK)
                ? OwnEngine.STACK
                : OwnEngine.of(machine(), translation().toOptions());
    }
}
