package dev.unstack.verifier.compare;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.verifier.stack.StackEngine;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets up a VM as the {@code java} launcher sets up a JVM. */
public final class Machines {
    private Machines() {}

    /** One of our own engines. The JIT needs its settings, and the others ignore them. */
    public static Engine engine(EngineKind kind, TranslationSettings translation, @Nullable JitSettings jit) {
        return switch (kind) {
            case STACK -> new StackEngine();
            case REGISTER -> new RegisterEngine(translation.toOptions());
            case JIT ->
                new MixedEngine(
                        translation.toOptions(), Objects.requireNonNull(jit).toOptions());
            case HOST -> throw new IllegalArgumentException("the real JVM is not one of our engines");
        };
    }

    /** The options that a program and its pipeline call for. */
    public static VmOptions options(Program program, ClassSource classes, TranslationSettings translation) {
        return program.vmOptions(classes)
                .withUntrustedCode(!translation.plugins().isEmpty());
    }

    /** A VM that is ready to run the program. */
    public static VirtualMachine start(Program program, VmOptions options, Engine engine) {
        return new VirtualMachine(options, engine);
    }

    /**
     * Runs a program whose VM owns the process, and ends the process as the program does. It returns only if the VM
     * stops the program, which may be as late as in a shutdown hook.
     */
    public static Exit runToTheEnd(VirtualMachine vm, Program program) throws InterruptedException {
        Exit exit = vm.runMain(program.mainClass(), program.arguments());
        if (exit.ending() != Exit.Ending.FINISHED) {
            return exit;
        }
        new Thread("DestroyJavaVM") {
            @Override
            public void run() {
                System.exit(exit.status());
            }
        }.start();
        return vm.process().awaitStop();
    }
}
