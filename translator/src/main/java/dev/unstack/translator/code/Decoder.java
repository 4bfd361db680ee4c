package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.encode.FieldReader;
import dev.unstack.translator.encode.Fields;
import dev.unstack.translator.encode.SwitchCases;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads back what an {@link Encoder} described, given only the bytes, the constant table and the method's header. That
 * it can is what makes the reported sizes real. Origins and source names are debugging tables, and not in the bytes.
 */
final class Decoder {
    private final FieldReader in;
    private final ConstantTable table;
    private final MethodInfo method;
    private final Addressing addressing;
    private final int accumulator;

    Decoder(FieldReader in, ConstantTable table, MethodInfo method, Addressing addressing, int registerCount) {
        this.in = in;
        this.table = table;
        this.method = method;
        this.addressing = addressing;
        accumulator = registerCount - 1;
    }

    List<RegisterInstruction> decode() {
        List<RegisterInstruction> instructions = new ArrayList<>();
        while (in.hasNext()) {
            instructions.add(instruction(Forms.of(addressing).get(in.opcode())));
        }
        for (RegisterInstruction instruction : instructions) {
            for (int i = 0; i < instruction.targets.length; i++) {
                instruction.targets[i] = in.indexAt(instruction.targets[i]);
            }
        }
        return instructions;
    }

    private RegisterInstruction instruction(Forms.Form form) {
        Opcode opcode = form.opcode();
        Symbol symbol = symbol(opcode);
        List<ValueType> types = operandTypes(form, symbol);
        ValueType resultType = opcode == Opcode.MOVE || opcode == Opcode.RETURN
                ? form.moved()
                : Signature.of(opcode, symbol).result();
        boolean isTied = addressing.overwritesFirstOperand(opcode);
        Operand result = resultType == ValueType.VOID || isTied ? null : operand(resultType, form.impliesResult());
        Operand[] operands = new Operand[types.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = Objects.requireNonNull(operand(types.get(i), i == form.impliedOperand()));
        }
        if (isTied) {
            result = new Register(((Register) operands[0]).number(), resultType, null);
        }
        int[] targets = RegisterInstruction.NO_TARGETS;
        if (opcode == Opcode.SWITCH) {
            SwitchCases cases = in.cases();
            symbol = new Symbol.Cases(cases.keys());
            targets = cases.targets();
        } else if (opcode.isConditional() || opcode == Opcode.GOTO) {
            targets = new int[] {in.read(Fields.Kind.TARGET)};
        }
        Origin unknown = new Origin(method, 0, -1, null);
        var instruction = new RegisterInstruction(opcode, (Register) result, operands, symbol, unknown);
        instruction.targets = targets;
        return instruction;
    }

    private Symbol symbol(Opcode opcode) {
        if (opcode == Opcode.NEWARRAY) {
            return Bytecodes.primitiveArray(in.read(Fields.Kind.UNSIGNED));
        } else if (!opcode.takesSymbol() || opcode == Opcode.SWITCH) {
            return Symbol.NONE;
        }
        Symbol symbol = table.symbol(opcode, in.read(Fields.Kind.INDEX));
        return opcode == Opcode.MULTIANEWARRAY
                ? new Symbol.OfMultiArray(symbol.className(), in.read(Fields.Kind.UNSIGNED))
                : symbol;
    }

    private List<ValueType> operandTypes(Forms.Form form, Symbol symbol) {
        if (form.opcode() == Opcode.MOVE) {
            return List.of(form.moved());
        } else if (form.opcode() == Opcode.RETURN) {
            ValueType returned = Signature.of(method).result();
            return returned == ValueType.VOID ? List.of() : List.of(returned);
        }
        Signature signature = Signature.of(form.opcode(), symbol);
        return IntStream.range(0, signature.operandCount())
                .mapToObj(signature::operand)
                .toList();
    }

    private @Nullable Operand operand(ValueType type, boolean isImplied) {
        if (isImplied) {
            return new Register(accumulator, type, null);
        }
        Fields.Field field = in.operand();
        return switch (field.kind()) {
            case REGISTER -> new Register(field.value(), type, null);
            case CONSTANT -> new Immediate(Encoder.literalOf(field.value(), type));
            case POOLED -> new Immediate(table.literal(field.value()));
            default -> null;
        };
    }
}
