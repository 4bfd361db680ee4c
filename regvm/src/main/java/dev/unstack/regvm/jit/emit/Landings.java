package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.ir.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes the exception table, and the code on which exceptions land. Every entry catches everything. The landing gives
 * the exception its guest trace, tries the guest's handlers in turn, and otherwise leaves the method's monitors and
 * throws on.
 */
final class Landings {
    /**
     * What happens to an exception in some stretch of code.
     *
     * @param monitors how many are held there
     */
    private record Landing(List<RegisterHandler> handlers, int monitors) {
        // A record's own two are linked at their first call, which a short run would notice.

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Landing that && monitors == that.monitors && handlers.equals(that.handlers);
        }

        @Override
        public int hashCode() {
            return 31 * handlers.hashCode() + monitors;
        }
    }

    private final Emitter out;
    private final Flow flow;
    private final int exceptionSlot;
    private final Map<Landing, Label> labels = new LinkedHashMap<>();

    private @Nullable Landing open;
    private Label openedAt = new Label();

    Landings(Emitter out, Flow flow) {
        this.out = out;
        this.flow = flow;
        this.exceptionSlot = out.locals.spareSlot(0);
    }

    /** The local that holds the object of a monitor. HotSpot pairs an exit with its entry only through one local. */
    int monitorSlot(int depth) {
        return out.locals.spareSlot(1 + depth);
    }

    /** Says what covers the code that follows. */
    void cover(List<RegisterHandler> handlers, int monitors) {
        var landing = new Landing(handlers, monitors);
        if (!landing.equals(open)) {
            uncover();
            open = landing;
            out.code.mark(openedAt);
        }
        flowToHandlers();
    }

    boolean isCovering(List<RegisterHandler> handlers) {
        return open != null && open.handlers.equals(handlers);
    }

    /** Ends the stretch of code that is covered. */
    void uncover() {
        if (open != null && !out.target.endsWith(openedAt)) {
            var end = new Label();
            out.code.mark(end);
            out.code.visitTryCatchBlock(openedAt, end, labels.computeIfAbsent(open, unused -> new Label()), null);
        }
        open = null;
        openedAt = new Label();
    }

    /** The host's verifier takes it that an exception can come at any point, so each state of the locals counts. */
    void flowToHandlers() {
        for (RegisterHandler handler : open == null ? List.<RegisterHandler>of() : open.handlers) {
            flow.toHandler(handler, caughtType(handler));
        }
    }

    private Class<?> caughtType(RegisterHandler handler) {
        Class<?> type = out.unit.resolver.catchType(handler);
        return type != null && out.unit.names.canName(type) ? type : Throwable.class;
    }

    /** Writes the landings, after all other code. */
    void finish() {
        uncover();
        for (Landing landing : List.copyOf(labels.keySet())) {
            if (!landing.handlers.isEmpty()) {
                writeSearch(landing);
            }
        }
        labels.forEach((landing, label) -> {
            if (landing.handlers.isEmpty()) {
                out.code.mark(label);
                out.code.visitVarInsn(ASTORE, exceptionSlot);
                leaveMonitors(landing.monitors);
                adopt();
                rethrow();
            }
        });
    }

    private void writeSearch(Landing landing) {
        out.code.mark(labels.get(landing));
        out.code.visitVarInsn(ASTORE, exceptionSlot);
        var start = new Label();
        var search = new Label();
        var overflow = new Label();
        out.code.visitTryCatchBlock(start, search, overflow, Type.getInternalName(StackOverflowError.class));
        cover(List.of(), landing.monitors);
        out.code.mark(start);
        adopt();
        out.code.mark(search);
        boolean mayPass = true;
        for (int i = 0; i < landing.handlers.size() && mayPass; i++) {
            mayPass = tryHandler(landing.handlers.get(i));
        }
        if (mayPass) {
            rethrow();
        }
        // At the very end of the stack there is no room for a call, and the guest's handler must run all the same.
        out.code.mark(overflow);
        out.code.pop();
        out.code.goTo(search);
        uncover();
    }

    /** Returns whether an exception can get past the handler. */
    private boolean tryHandler(RegisterHandler handler) {
        boolean isSelective = !FlowGraph.catchesAll(handler);
        var otherwise = new Label();
        Class<?> caught = caughtType(handler);
        if (isSelective) {
            out.code.visitVarInsn(ALOAD, exceptionSlot);
            if (caught == Throwable.class) {
                GuestClass owner = out.unit.method.owner();
                out.target.markOrigin(handler.origin());
                out.target.callSite("(Ljava/lang/Object;)Z", () -> InstructionHandles.catchTest(owner, handler));
            } else {
                out.code.instanceOf(Type.getType(caught));
            }
            out.code.ifeq(otherwise);
        }
        out.code.visitVarInsn(ALOAD, exceptionSlot);
        out.cast(Throwable.class, caught);
        out.locals.store(out.code, new Register(handler.register(), ValueType.REFERENCE, null), caught);
        out.code.goTo(flow.label(handler.target()));
        out.code.mark(otherwise);
        return isSelective;
    }

    void leaveMonitors(int count) {
        for (int depth = count - 1; depth >= 0; depth--) {
            out.code.visitVarInsn(ALOAD, monitorSlot(depth));
            out.code.monitorexit();
        }
    }

    private void adopt() {
        out.target.pushConstant(out.unit.backend.runtime(), Consumer.class);
        out.code.visitVarInsn(ALOAD, exceptionSlot);
        out.code.invokeinterface(Type.getInternalName(Consumer.class), "accept", "(Ljava/lang/Object;)V");
    }

    private void rethrow() {
        out.code.visitVarInsn(ALOAD, exceptionSlot);
        out.code.athrow();
    }
}
