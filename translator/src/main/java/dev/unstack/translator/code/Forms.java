package dev.unstack.translator.code;

import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.ValueType;
import java.util.ArrayList;
import java.util.List;

/**
 * The opcodes of an encoded register machine. Each stands for an operation and for what it implies, so that no field
 * has to say it: the type of a move, and which operand or result is the accumulator.
 */
final class Forms {
    static final int NO_OPERAND = -1;

    /** Further down an argument list, the accumulator is named like any register. */
    static final int IMPLIED_POSITIONS = 3;

    /**
     * One opcode.
     *
     * @param moved the type of a move, and otherwise {@code VOID}
     * @param impliedOperand the position of the accumulator among the operands, or {@link #NO_OPERAND}
     * @param impliesResult whether a result goes to the accumulator
     */
    record Form(Opcode opcode, ValueType moved, int impliedOperand, boolean impliesResult) {
        boolean variesAs(Form other) {
            return moved == other.moved
                    && impliedOperand == other.impliedOperand
                    && impliesResult == other.impliesResult;
        }
    }

    private static final Forms PLAIN = new Forms(false);
    private static final Forms WITH_ACCUMULATOR = new Forms(true);

    private final List<Form> forms = new ArrayList<>();

    /** By opcode, the number of its first form. Its others follow. */
    private final int[] firstNumbers = new int[Opcode.values().length];

    private Forms(boolean hasAccumulator) {
        for (Opcode opcode : Opcode.values()) {
            firstNumbers[opcode.ordinal()] = forms.size();
            if (opcode == Opcode.MOVE) {
                addMoves(hasAccumulator);
            } else if (hasAccumulator) {
                addAccumulating(opcode);
            } else {
                forms.add(new Form(opcode, ValueType.VOID, NO_OPERAND, false));
            }
        }
    }

    static Forms of(Addressing addressing) {
        return addressing.hasAccumulator() ? WITH_ACCUMULATOR : PLAIN;
    }

    private void addMoves(boolean hasAccumulator) {
        for (ValueType type : ValueType.values()) {
            if (type != ValueType.VOID) {
                forms.add(new Form(Opcode.MOVE, type, NO_OPERAND, false));
            }
            if (type != ValueType.VOID && hasAccumulator) {
                forms.add(new Form(Opcode.MOVE, type, NO_OPERAND, true));
                forms.add(new Form(Opcode.MOVE, type, 0, false));
            }
        }
    }

    private void addAccumulating(Opcode opcode) {
        Signature fixed = opcode.fixedSignature();
        int least =
                switch (opcode) {
                    case GETFIELD, PUTSTATIC -> 1;
                    case PUTFIELD -> 2;
                    default -> fixed == null ? 0 : fixed.operandCount();
                };
        int most = opcode.takesArgumentList() ? IMPLIED_POSITIONS : opcode == Opcode.RETURN ? 1 : least;
        for (int position = least == 0 ? NO_OPERAND : 0; position < most; position++) {
            forms.add(new Form(opcode, ValueType.VOID, position, true));
        }
    }

    int size() {
        return forms.size();
    }

    Form get(int number) {
        return forms.get(number);
    }

    int numberOf(Form form) {
        int number = firstNumbers[form.opcode.ordinal()];
        for (; number < forms.size() && forms.get(number).opcode == form.opcode; number++) {
            if (forms.get(number).variesAs(form)) {
                return number;
            }
        }
        throw new IllegalArgumentException("the machine has no such instruction");
    }
}
