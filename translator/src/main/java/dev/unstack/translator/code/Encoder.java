package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.encode.Fields;
import dev.unstack.translator.encode.SwitchCases;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Describes register code to an encoding: for each instruction its form, symbol, result, operands and targets. */
final class Encoder {
    private final RegisterCode code;
    private final Forms forms;
    private final ConstantTable table;
    private final List<Fields> instructions = new ArrayList<>();

    Encoder(RegisterCode code) {
        this.code = code;
        forms = Forms.of(code.addressing());
        table = new ConstantTable(code.method());
        for (RegisterInstruction instruction : code.instructions()) {
            instructions.add(fieldsOf(instruction));
        }
    }

    List<Fields> instructions() {
        return instructions;
    }

    ConstantTable table() {
        return table;
    }

    private Fields fieldsOf(RegisterInstruction instruction) {
        Opcode opcode = instruction.opcode();
        Forms.Form form = formOf(instruction);
        Fields fields = new Fields(forms.numberOf(form));
        addSymbol(instruction, fields);
        Register result = instruction.result();
        boolean isNamed = !form.impliesResult() && !code.addressing().overwritesFirstOperand(opcode);
        if (isNamed && result != null) {
            fields.add(Fields.Kind.REGISTER, result.number());
        } else if (isNamed && instruction.resultType() != ValueType.VOID) {
            fields.add(Fields.Kind.NOTHING, 0);
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (i != form.impliedOperand()) {
                addOperand(instruction.operand(i), fields);
            }
        }
        if (instruction.symbol() instanceof Symbol.Cases cases) {
            int[] keys = new int[cases.size()];
            Arrays.setAll(keys, cases::key);
            return fields.cases(new SwitchCases(keys, instruction.targets));
        }
        return instruction.targetCount() == 0 ? fields : fields.add(Fields.Kind.TARGET, instruction.target(0));
    }

    private Forms.Form formOf(RegisterInstruction instruction) {
        int position = Forms.NO_OPERAND;
        for (int i = Math.min(instruction.operandCount(), Forms.IMPLIED_POSITIONS) - 1; i >= 0; i--) {
            position = code.isAccumulator(instruction.operand(i)) ? i : position;
        }
        if (instruction.opcode() != Opcode.MOVE) {
            return new Forms.Form(
                    instruction.opcode(),
                    ValueType.VOID,
                    position,
                    code.addressing().hasAccumulator());
        }
        boolean isLoad = code.isAccumulator(instruction.result());
        return new Forms.Form(Opcode.MOVE, instruction.resultType(), isLoad ? Forms.NO_OPERAND : position, isLoad);
    }

    private void addSymbol(RegisterInstruction instruction, Fields fields) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.NEWARRAY) {
            fields.add(Fields.Kind.UNSIGNED, Bytecodes.primitiveArrayOperand(instruction.symbol()));
        } else if (opcode.takesSymbol() && opcode != Opcode.SWITCH) {
            fields.add(Fields.Kind.INDEX, table.indexOf(opcode, instruction.symbol(), instruction.origin()));
        }
        if (opcode == Opcode.MULTIANEWARRAY) {
            fields.add(Fields.Kind.UNSIGNED, instruction.symbol().dimensions());
        }
    }

    private void addOperand(Operand operand, Fields fields) {
        if (operand instanceof Register register) {
            fields.add(Fields.Kind.REGISTER, register.number());
            return;
        }
        Literal literal = ((Immediate) operand).literal();
        int whole =
                switch (literal.type()) {
                    case FLOAT -> (short) literal.asFloat();
                    case DOUBLE -> (short) literal.asDouble();
                    case INT, LONG, REFERENCE, VOID -> (short) literal.bits();
                };
        if (literal.equals(literalOf(whole, literal.type()))) {
            fields.add(Fields.Kind.CONSTANT, whole);
        } else {
            fields.add(Fields.Kind.POOLED, table.indexOf(literal));
        }
    }

    /** What a whole number stands for in an operand, whose type the opcode or the symbol implies. */
    static Literal literalOf(int whole, ValueType type) {
        return switch (type) {
            case INT -> Literal.ofInt(whole);
            case LONG -> Literal.ofLong(whole);
            case FLOAT -> Literal.ofFloat((float) whole);
            case DOUBLE -> Literal.ofDouble(whole);
            case REFERENCE, VOID -> Literal.NULL;
        };
    }
}
