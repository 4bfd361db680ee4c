package dev.unstack.translator.stackcode;

import static dev.unstack.translator.stackcode.StackOpcodes.*;

import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.stackcode.StackInstruction.CallSite;
import dev.unstack.translator.stackcode.StackInstruction.Guard;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Jump;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.OnClass;
import dev.unstack.translator.stackcode.StackInstruction.OnField;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import dev.unstack.translator.stackcode.StackInstruction.Switch;
import java.util.List;
import java.util.StringJoiner;
import org.objectweb.asm.Opcodes;

/** Lists stack code as {@link BytecodeText} lists bytecode, in its shortest forms. Targets are instruction indices. */
public final class StackText {
    private static final List<String> WHOLE_CONDITIONS = List.of("eq", "ne", "lt", "ge", "gt", "le");
    private static final List<String> REAL_CONDITIONS = List.of("eq", "ne", "lt", "nlt", "nle", "le");

    private StackText() {}

    /** {@return one instruction, such as {@code iload_1} or {@code if_lcmplt 4}} */
    public static String of(StackInstruction instruction) {
        int form = ShortForms.opcodeOf(instruction);
        String operands = ShortForms.impliesOperand(form) ? "" : operands(instruction);
        return operands.isEmpty() ? mnemonic(form) : mnemonic(form) + " " + operands;
    }

    /** {@return one entry of an exception table} */
    public static String of(StackCode.Handler handler) {
        String caught = handler.catchType() == null ? "any" : BytecodeText.escape(handler.catchType());
        return "on " + caught + " in " + handler.start() + ".." + (handler.end() - 1) + " -> " + handler.target();
    }

    /** {@return the name of an opcode} */
    public static String mnemonic(int opcode) {
        if (isFusedComparison(opcode)) {
            String prefix = opcode < IF_FCMPEQ ? "if_lcmp" : opcode < IF_DCMPEQ ? "if_fcmp" : "if_dcmp";
            return prefix
                    + (opcode < IF_FCMPEQ ? WHOLE_CONDITIONS : REAL_CONDITIONS).get(conditionOf(opcode) - Opcodes.IFEQ);
        }
        return switch (opcode) {
            case IF_SELECTS -> "if_selects";
            case IF_NOT_SELECTS -> "if_not_selects";
            case NULL_CHECK -> "null_check";
            case INITIALISE -> "initialise";
            default -> BytecodeText.mnemonic(opcode);
        };
    }

    private static String operands(StackInstruction instruction) {
        if (instruction instanceof Push push) {
            return BytecodeText.constant(push.constant());
        } else if (instruction instanceof Local local) {
            return Integer.toString(local.slot());
        } else if (instruction instanceof Increment increment) {
            return increment.slot() + ", " + increment.amount();
        } else if (instruction instanceof Jump jump) {
            return Integer.toString(jump.target());
        } else if (instruction instanceof Switch choice) {
            var text = new StringJoiner(", ", "{", "}");
            for (int i = 0; i < choice.targets().size(); i++) {
                String key = i < choice.keys().size() ? choice.keys().get(i).toString() : "default";
                text.add(key + ": " + choice.targets().get(i));
            }
            return text.toString();
        }
        return BytecodeText.escape(names(instruction));
    }

    private static String names(StackInstruction instruction) {
        if (instruction instanceof OnField access) {
            return access.field().toString();
        } else if (instruction instanceof OnMethod call) {
            return call.method().toString();
        } else if (instruction instanceof OnClass use) {
            return use.className();
        } else if (instruction instanceof NewArray array) {
            return array.descriptor() + (array.opcode() == Opcodes.MULTIANEWARRAY ? ", " + array.dimensions() : "");
        } else if (instruction instanceof CallSite call) {
            return call.site().name() + call.site().descriptor();
        } else if (instruction instanceof Guard guard) {
            return guard.method() + " is " + guard.selected() + ", " + guard.target();
        }
        return "";
    }
}
