package dev.unstack.verifier.stack;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.stackcode.Source;
import dev.unstack.translator.stackcode.StackCode;
import dev.unstack.translator.stackcode.StackOpcodes;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A method's stack code, ready to run. Its frame holds the local slots and then the operand stack. */
public abstract sealed class PreparedCode<C extends StackCode> extends Code permits StackMethod, ScheduledMethod {
    private static final int[] NO_TARGETS = {};

    private final C code;

    PreparedCode(GuestMethod method, C code) {
        super(
                method,
                code.size(),
                code.maxLocals() + code.maxStack(),
                code.maxLocals(),
                FusedStackLoop.SUPERINSTRUCTIONS);
        this.code = code;
    }

    public final C stackCode() {
        return code;
    }

    /** Names resolve in the class that their bytecode came from. */
    final RuntimePool poolOf(MethodInfo holder) {
        return method.owner().pool().of(holder);
    }

    @Override
    public final Location location(int index) {
        return locationOf(code.source(index));
    }

    private static Location locationOf(Source place) {
        Source source = place.inTrace();
        Source caller = source.caller();
        return new Location(
                source.method(), source.offset(), source.line(), caller == null ? null : locationOf(caller));
    }

    @Override
    public final int[] targets(int index) {
        List<Integer> listed = code.targets(index);
        int[] targets = listed.isEmpty() ? NO_TARGETS : new int[listed.size()];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = listed.get(i);
        }
        return targets;
    }

    @Override
    protected final boolean isJump(int index) {
        return code.opcode(index) == Opcodes.GOTO;
    }

    @Override
    protected final boolean endsRun(int index) {
        int opcode = code.opcode(index);
        return (StackOpcodes.transfersControl(opcode) && opcode != Opcodes.GOTO)
                || StackOpcodes.isInvoke(opcode)
                || opcode == Opcodes.MONITORENTER
                || opcode == Opcodes.MONITOREXIT;
    }

    @Override
    protected final int[] handlerStarts() {
        int[] starts = new int[code.handlers().size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = code.handlers().get(i).target();
        }
        return starts;
    }

    @Override
    protected boolean enterHandler(Frame frame, Throwable exception) {
        for (StackCode.Handler handler : code.handlers()) {
            String type = handler.catchType();
            if (handler.covers(frame.index())
                    && (type == null
                            || poolOf(handler.method()).resolveClass(type).isInstance(exception))) {
                frame.references[stackBase] = exception;
                frame.stackPointer = stackBase + 1;
                frame.at = head(handler.target());
                return true;
            }
        }
        return false;
    }
}
