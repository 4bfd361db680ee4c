package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeMethod;
import org.jspecify.annotations.Nullable;

/** Has the engine decode a method at its first call. */
public final class Decoder {
    private Decoder() {}

    /** The first operation of a method, or null if there is work to do first. For a dispatch loop. */
    static @Nullable Operation knownEntryOf(RuntimeMethod method) {
        return (Operation) method.entry;
    }

    /** The first operation of a method. Finding it can link the class, and so run other guest code. */
    static Operation entryOf(GuestMethod method) {
        Operation known = knownEntryOf(method);
        return known != null ? known : decode(method);
    }

    private static Operation decode(GuestMethod method) {
        method.owner().link();
        var vm = (ExecutionContext) method.owner().context;
        try {
            return decodeOnce(vm, method);
        } catch (RuntimeException e) {
            throw vm.process().stop(Exit.Ending.FAILED, e);
        }
    }

    private static Operation decodeOnce(ExecutionContext vm, GuestMethod method) {
        synchronized (method) {
            Operation known = knownEntryOf(method);
            if (known == null) {
                Code code = vm.engine().prepare(method);
                known = link(code);
                if (!method.owner().isAdapter()) {
                    vm.prepared(code);
                }
                method.entry = known;
            }
            return known;
        }
    }

    /** Makes decoded code ready to run, and returns its first operation. */
    public static Operation link(Code code) {
        Probes.insert(code, ((ExecutionContext) code.method.owner().context).options());
        return code.link();
    }
}
