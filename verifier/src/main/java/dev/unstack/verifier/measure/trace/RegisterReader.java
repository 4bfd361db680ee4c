package dev.unstack.verifier.measure.trace;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.verifier.measure.trace.Step.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the registers that are live, and the one just written. What the others hold has no meaning, nor a type. */
final class RegisterReader implements FrameReader {
    private final RegisterCode code;
    private final Values values;

    RegisterReader(RegisterCode code, Values values) {
        this.code = code;
        this.values = values;
    }

    @Override
    public int pc(int index) {
        return index;
    }

    @Override
    public String instruction(int index) {
        return RegisterText.of(code, index);
    }

    @Override
    public int argumentSlots(int index) {
        return 0;
    }

    @Override
    public Contents read(Frame frame, int previous) {
        List<Register> known = new ArrayList<>(code.liveBefore(frame.index()));
        Register written =
                previous < 0 ? null : code.instructions().get(previous).result();
        if (written != null && known.stream().noneMatch(live -> live.number() == written.number())) {
            known.add(written);
        }
        List<Slot> registers = new ArrayList<>(
                IntStream.range(0, code.registerCount()).mapToObj(Slot::empty).toList());
        for (Register register : known) {
            int number = register.number();
            registers.set(number, values.slot(frame, number, number, register.name(), register.type()));
        }
        registers.replaceAll(slot -> slot.at(code.nameOf(slot.index())));
        return new Contents(null, null, registers);
    }
}
