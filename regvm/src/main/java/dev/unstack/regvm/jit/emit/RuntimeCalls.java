package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Halt;
import dev.unstack.regvm.host.StackTraces;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.unsafe.Throwables;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * What compiled code asks of its VM. It can name none of our classes, so it holds this object as a constant and calls
 * it through interfaces of the JDK.
 */
final class RuntimeCalls implements Consumer<Throwable>, IntConsumer {
    /** At the end of the stack there is no room to make a trace, and finding that out is slow. */
    private static final int FRAMES_BETWEEN_TRIES = 500;

    private final VirtualMachine vm;
    private int framesToUnwind;

    RuntimeCalls(VirtualMachine vm) {
        this.vm = vm;
        StackTraces.prepareForOverflow(vm);
    }

    /** An exception has reached a handler, or is leaving a method. It gets its trace, and no handler sees a halt. */
    @Override
    public void accept(Throwable exception) {
        if (exception instanceof Halt halt) {
            throw halt;
        } else if (exception instanceof OutOfMemoryError) {
            sweep(vm);
        }
        if (!(exception instanceof StackOverflowError)) {
            vm.adopt(exception);
        } else if (Throwables.hasHostTrace(exception) && --framesToUnwind < 0) {
            framesToUnwind = FRAMES_BETWEEN_TRIES;
            vm.adopt(exception);
            framesToUnwind = Throwables.hasHostTrace(exception) ? FRAMES_BETWEEN_TRIES : 0;
        }
    }

    /** A block of this many steps is about to run, or none if only the VM's end is watched for. */
    @Override
    public void accept(int steps) {
        vm.process().requireRunning();
        if (steps > 0) {
            vm.stacks().current().charge(steps);
        }
    }

    static void sweep(VirtualMachine vm) {
        vm.stacks().current().sweep(0);
    }
}
