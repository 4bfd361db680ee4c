package dev.unstack.verifier;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Observer;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.Cost;
import dev.unstack.verifier.measure.MeasuredCode;
import dev.unstack.verifier.run.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Describes the instructions of one run: to a listener as they execute, and with their counts at its end. */
final class InstructionProbe implements Probe, Observer {
    private final Encoding encoding;
    private final @Nullable InstructionListener listener;
    private final Map<Code, List<MachineInstruction>> described = new ConcurrentHashMap<>();
    private final List<BlockCount> blocks = new ArrayList<>();
    private volatile @Nullable Throwable listenerFailure;

    InstructionProbe(Encoding encoding, @Nullable InstructionListener listener) {
        this.encoding = encoding;
        this.listener = listener;
    }

    @Override
    public VmOptions configure(VmOptions options) {
        return listener == null ? options : options.withObserver(this);
    }

    @Override
    public void executing(Frame frame) {
        if (listener == null || !frame.isCounted()) {
            return;
        }
        MachineInstruction instruction = instructionsOf(frame.code()).get(frame.index());
        try {
            listener.executing(instruction);
        } catch (RuntimeException | Error e) {
            // An error would reach the program's own handlers.
            listenerFailure = e;
            throw new IllegalStateException("the listener failed", e);
        }
    }

    @Override
    public void inspect(List<Code> executed) {
        for (Code code : executed) {
            ExecutionCounts counts = code.counts();
            if (counts.entered() > 0) {
                addBlocks(code, counts);
            }
        }
    }

    private void addBlocks(Code code, ExecutionCounts counts) {
        List<MachineInstruction> instructions = instructionsOf(code);
        List<InstructionCount> block = new ArrayList<>();
        for (int index = 0; index < instructions.size(); index++) {
            block.add(new InstructionCount(instructions.get(index), counts.executed(index)));
            if (index + 1 == instructions.size() || code.startsBlock(index + 1)) {
                blocks.add(new BlockCount(block));
                block.clear();
            }
        }
    }

    private List<MachineInstruction> instructionsOf(Code code) {
        return described.computeIfAbsent(code, this::describe);
    }

    private List<MachineInstruction> describe(Code code) {
        MeasuredCode measured = MeasuredCode.of(code);
        EncodedCode encoded = measured.encode(encoding);
        MethodInfo own = code.method.info();
        String method = MethodId.of(own).toString();
        List<MachineInstruction> instructions = new ArrayList<>();
        for (int index = 0; index < code.instructionCount(); index++) {
            Cost cost = measured.cost(index);
            MethodInfo origin = measured.origin(index);
            instructions.add(new MachineInstruction(
                    method,
                    measured.pc(index),
                    measured.mnemonic(index),
                    measured.text(index),
                    cost.kind().key(),
                    origin.equals(own) ? method : MethodId.of(origin).toString(),
                    encoded.sizeOf(index),
                    encoded.fetchedBy(index),
                    cost.reads(),
                    cost.writes()));
        }
        return instructions;
    }

    List<BlockCount> blocks() {
        return blocks;
    }

    /** What the listener threw, if anything. */
    @Nullable
    Throwable listenerFailure() {
        return listenerFailure;
    }
}
