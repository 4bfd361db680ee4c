package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.OperandCodes.Untyped;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads an {@link Encoding} back, given only its bytes, the constant table and the method's descriptor. That it can
 * is what makes the reported sizes real. Origins and source names are debugging tables, and are not in the bytes.
 */
final class Decoder extends Nibbles.Reader {
    private static final Opcode[] OPCODES = Opcode.values();

    private final byte[] bytes;
    private final ConstantTable table;
    private final MethodInfo method;
    private String prefix = "";
    private int prefixRead;
    private int nibble;

    private Decoder(byte[] bytes, ConstantTable table, MethodInfo method) {
        this.bytes = bytes;
        this.table = table;
        this.method = method;
    }

    static List<RegisterInstruction> decode(byte[] bytes, ConstantTable table, MethodInfo method) {
        Decoder decoder = new Decoder(bytes, table, method);
        List<RegisterInstruction> instructions = new ArrayList<>();
        int[] indexAt = new int[bytes.length];
        for (int offset = 0; offset < bytes.length; offset = (decoder.nibble + 1) / 2) {
            indexAt[offset] = instructions.size();
            instructions.add(decoder.instructionAt(offset));
        }
        for (RegisterInstruction instruction : instructions) {
            for (int i = 0; i < instruction.targets.length; i++) {
                instruction.targets[i] = indexAt[instruction.targets[i]];
            }
        }
        return instructions;
    }

    @Override
    int next() {
        if (prefixRead < prefix.length()) {
            return Character.digit(prefix.charAt(prefixRead++), 16);
        }
        int at = nibble++;
        return bytes[at / 2] >> (at % 2 == 0 ? 4 : 0) & 0xF;
    }

    private RegisterInstruction instructionAt(int offset) {
        int form = bytes[offset] & 0xFF;
        boolean isEscaped = form == ShortForms.ESCAPE;
        Opcode opcode = isEscaped ? OPCODES[bytes[offset + 1] & 0xFF] : ShortForms.opcode(form);
        prefix = ShortForms.prefix(form);
        prefixRead = 0;
        nibble = 2 * (offset + (isEscaped ? 2 : 1));
        RegisterInstruction instruction = fields(opcode);
        int targets = opcode.isConditional() || opcode == Opcode.GOTO ? 1 : 0;
        instruction.targets = new int[instruction.symbol() instanceof Symbol.Cases cases ? cases.size() + 1 : targets];
        for (int i = 0; i < instruction.targets.length; i++) {
            instruction.targets[i] = offset + signed();
        }
        return instruction;
    }

    private RegisterInstruction fields(Opcode opcode) {
        ValueType moved = opcode == Opcode.MOVE ? ValueType.values()[next()] : ValueType.VOID;
        Untyped result = Fields.hasResult(opcode) ? OperandCodes.read(this) : null;
        Untyped leading = Fields.hasLeadingOperand(opcode) ? OperandCodes.read(this) : null;
        Symbol symbol = Fields.readSymbol(opcode, this, table);
        ValueType resultType = moved;
        Operand[] operands;
        if (opcode == Opcode.MOVE || opcode == Opcode.RETURN) {
            ValueType type =
                    opcode == Opcode.MOVE ? moved : Signature.of(method).result();
            operands = type == ValueType.VOID ? new Operand[0] : new Operand[] {operand(type)};
        } else {
            Signature signature = Signature.of(opcode, symbol);
            resultType = signature.result();
            operands = new Operand[signature.operandCount()];
            for (int i = 0; i < operands.length; i++) {
                ValueType type = signature.operand(i);
                operands[i] = i == 0 && leading != null ? leading.as(type, table) : operand(type);
            }
        }
        Origin unknown = new Origin(method, 0, -1, null);
        return new RegisterInstruction(
                opcode, result == null ? null : result.asResult(resultType), operands, symbol, unknown);
    }

    private Operand operand(ValueType type) {
        return OperandCodes.read(this).as(type, table);
    }
}
