package dev.unstack.verifier.measure.trace;

import static java.util.Objects.requireNonNull;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.verify.TypeState;
import dev.unstack.translator.verify.VerificationType;
import dev.unstack.verifier.measure.trace.Step.Slot;
import dev.unstack.verifier.stack.StackMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads local slots and the operand stack, with the types that the verifier found for them. */
final class StackReader implements FrameReader {
    private final StackMethod code;
    private final MethodInfo method;
    private final Bytecode bytecode;
    private final Values values;

    StackReader(StackMethod code, Values values) {
        this.code = code;
        this.method = code.method.info();
        this.bytecode = method.requireCode();
        this.values = values;
    }

    @Override
    public int pc(int index) {
        return code.offset(index);
    }

    @Override
    public String instruction(int index) {
        return BytecodeText.instruction(method, pc(index));
    }

    @Override
    public int argumentSlots(int index) {
        int operation = bytecode.operation(pc(index));
        if (operation < Opcodes.INVOKEVIRTUAL || operation > Opcodes.INVOKEDYNAMIC) {
            return 0;
        }
        String descriptor = method.owner().pool().descriptor(bytecode.poolIndex(pc(index)));
        int withReceiver = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        return operation == Opcodes.INVOKESTATIC || operation == Opcodes.INVOKEDYNAMIC
                ? withReceiver - 1
                : withReceiver;
    }

    @Override
    public Contents read(Frame frame, int previous) {
        int offset = pc(frame.index());
        TypeState state = requireNonNull(code.typesBefore(frame.index()), "an instruction that runs is reachable");
        List<Slot> locals = new ArrayList<>();
        for (int slot = 0; slot < bytecode.maxLocals(); slot++) {
            locals.add(read(frame, slot, slot, bytecode.localName(slot, offset), state.local(slot)));
        }
        List<Slot> operands = new ArrayList<>();
        for (VerificationType type : state.stack()) {
            operands.add(read(frame, bytecode.maxLocals() + operands.size(), operands.size(), null, type));
        }
        return new Contents(locals, operands, null);
    }

    private Slot read(Frame frame, int slot, int shownAs, @Nullable String name, VerificationType type) {
        return switch (type.kind()) {
            case TOP -> Slot.empty(shownAs);
            case SECOND_HALF -> new Slot(shownAs, null, Slot.SECOND_HALF, null);
            case INT -> values.slot(frame, slot, shownAs, name, ValueType.INT);
            case LONG -> values.slot(frame, slot, shownAs, name, ValueType.LONG);
            case FLOAT -> values.slot(frame, slot, shownAs, name, ValueType.FLOAT);
            case DOUBLE -> values.slot(frame, slot, shownAs, name, ValueType.DOUBLE);
            case NULL, REFERENCE -> values.slot(frame, slot, shownAs, name, ValueType.REFERENCE);
            case UNINITIALISED -> unconstructed(shownAs, name, type.name());
            case UNINITIALISED_THIS ->
                unconstructed(shownAs, name, method.owner().name());
            case RETURN_ADDRESS -> new Slot(shownAs, name, "address", "subroutine " + type.offset());
        };
    }

    private static Slot unconstructed(int index, @Nullable String name, String className) {
        return new Slot(
                index,
                name,
                ValueType.REFERENCE.keyword(),
                "new " + className.substring(className.lastIndexOf('/') + 1));
    }
}
