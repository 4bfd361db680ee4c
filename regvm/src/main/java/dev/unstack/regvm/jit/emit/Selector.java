package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.host.HostCall;
import dev.unstack.regvm.link.GuestMethod;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** Selects the method of a linked call by our own tables, where the host's selection will not do. */
final class Selector {
    private final Call call;
    private @Nullable MethodHandle inHost;
    private @Nullable Class<?> firstAccepted;

    Selector(Call call) {
        this.call = call;
    }

    /** The code to run for a receiver. The host's handle is made only if some receiver needs it. */
    MethodHandle select(Object receiver) {
        GuestMethod selected = call.select(receiver);
        if (selected != null) {
            return selected.hostEntry().getTarget();
        }
        MethodHandle known = inHost;
        if (known == null) {
            known = HostCall.of(call).handle();
            inHost = known;
        }
        return known;
    }

    /** Throws if the call cannot be made on a receiver. A method handle would word the error differently. */
    void check(Object receiver) {
        if (receiver.getClass() != firstAccepted) {
            call.select(receiver);
            if (firstAccepted == null && call.mayCache(receiver.getClass())) {
                firstAccepted = receiver.getClass();
            }
        }
    }
}
