package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method's register code, ready to run. Register {@code i} is slot {@code i}; one more takes unused results. */
public final class RegisterMethod extends Code {
    private static final int[] NO_TARGETS = {};

    private final RegisterCode code;
    private @Nullable BitSet[] liveDuringCalls = {};

    public RegisterMethod(GuestMethod method, RegisterCode code) {
        super(method, code.instructions().size(), code.registerCount() + 1, 0, FusedRegisterLoop.SUPERINSTRUCTIONS);
        this.code = code;
    }

    public RegisterCode registerCode() {
        return code;
    }

    RegisterInstruction instruction(int index) {
        return code.instructions().get(index);
    }

    int spareSlot() {
        return code.registerCount();
    }

    /** Names resolve in the class that their bytecode came from. */
    RuntimePool poolOf(Origin origin) {
        return method.owner().pool().of(origin.method());
    }

    @Override
    public Location location(int index) {
        return locationOf(instruction(index).origin());
    }

    public static Location locationOf(Origin place) {
        Origin origin = place.inTrace();
        Origin caller = origin.caller();
        return new Location(
                origin.method(), origin.offset(), origin.line(), caller == null ? null : locationOf(caller));
    }

    @Override
    public int[] targets(int index) {
        RegisterInstruction instruction = instruction(index);
        int[] targets = instruction.targetCount() == 0 ? NO_TARGETS : new int[instruction.targetCount()];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = instruction.target(i);
        }
        return targets;
    }

    @Override
    protected boolean isJump(int index) {
        return instruction(index).opcode() == Opcode.GOTO;
    }

    @Override
    protected boolean endsRun(int index) {
        Opcode opcode = instruction(index).opcode();
        return (opcode.isTerminator() && opcode != Opcode.GOTO) || opcode.isInvoke() || opcode.has(Effect.SYNCHRONISES);
    }

    @Override
    protected int[] handlerStarts() {
        List<RegisterHandler> handlers = code.handlers();
        int[] starts = new int[handlers.size()];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = handlers.get(i).target();
        }
        return starts;
    }

    @Override
    protected boolean enterHandler(Frame frame, Throwable exception) {
        int index = frame.index();
        for (RegisterHandler handler : code.handlers()) {
            if (handler.start() <= index && index < handler.end() && catches(handler, exception)) {
                frame.references[handler.register()] = exception;
                frame.at = head(handler.target());
                return true;
            }
        }
        return false;
    }

    private boolean catches(RegisterHandler handler, Throwable exception) {
        String type = handler.catchType();
        return type == null || poolOf(handler.origin()).resolveClass(type).isInstance(exception);
    }

    @Override
    protected void clearDeadReferences(Frame frame) {
        BitSet live = frame.hasPassedArguments() ? liveDuringCall(frame.index()) : code.liveReferences(frame.index());
        for (int slot = live.nextClearBit(0); slot < frameSize; slot = live.nextClearBit(slot + 1)) {
            frame.references[slot] = null;
        }
    }

    private synchronized BitSet liveDuringCall(int index) {
        if (liveDuringCalls.length == 0) {
            liveDuringCalls = new BitSet[instructionCount()];
        }
        BitSet live = liveDuringCalls[index];
        if (live == null) {
            live = neededAfterCall(index);
            liveDuringCalls[index] = live;
        }
        return live;
    }

    private BitSet neededAfterCall(int index) {
        BitSet needed = code.liveReferences(index + 1);
        Register result = instruction(index).result();
        if (result != null) {
            needed.clear(result.number());
        }
        for (RegisterHandler handler : code.handlers()) {
            if (handler.start() <= index && index < handler.end()) {
                BitSet inHandler = code.liveReferences(handler.target());
                inHandler.clear(handler.register());
                needed.or(inHandler);
            }
        }
        return needed;
    }

    /** Only what can throw leads to a handler. Where a thread may be stopped, each loop has a call. */
    @Override
    protected boolean canCatchAt(int index) {
        return index == Operation.PROLOGUE
                || instruction(index).canThrow()
                || code.handlers().isEmpty()
                || !RegisterEngine.mayBeStopped(method);
    }
}
