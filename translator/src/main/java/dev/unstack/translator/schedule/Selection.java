package dev.unstack.translator.schedule;

import static dev.unstack.translator.stackcode.StackOpcodes.*;
import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.encode.SwitchCases;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import dev.unstack.translator.stackcode.StackEncoding;
import dev.unstack.translator.stackcode.StackInstruction;
import dev.unstack.translator.stackcode.StackInstruction.CallSite;
import dev.unstack.translator.stackcode.StackInstruction.Guard;
import dev.unstack.translator.stackcode.StackInstruction.Jump;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.OnClass;
import dev.unstack.translator.stackcode.StackInstruction.OnField;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;
import dev.unstack.translator.stackcode.StackInstruction.Plain;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Instruction selection: the one stack instruction that does a register instruction's work, given its operands. */
final class Selection {
    private Selection() {}

    /** For anything but a move. The targets are still the register code's. */
    static StackInstruction of(RegisterInstruction instruction) {
        Symbol symbol = instruction.symbol();
        int bytecode = Bytecodes.bytecodeOf(instruction.opcode());
        return switch (instruction.opcode()) {
            case LDC -> new Push(symbol.constant());
            case INITIALISE -> naming(INITIALISE, symbol);
            case NULL_CHECK -> new Plain(NULL_CHECK);
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY ->
                new NewArray(bytecode, symbol.className(), instruction.operandCount());
            case INVOKEDYNAMIC -> new CallSite(symbol.callSite());
            case IF_SELECTS -> guard(IF_SELECTS, instruction);
            case IF_NOT_SELECTS -> guard(IF_NOT_SELECTS, instruction);
            case SWITCH -> switchOf(instruction);
            case RETURN ->
                new Plain(
                        instruction.operandCount() == 0
                                ? RETURN
                                : IRETURN
                                        + Variable.typeOffset(
                                                instruction.operand(0).type()));
            default ->
                instruction.targetCount() == 0
                        ? naming(bytecode, symbol)
                        : new Jump(bytecode == NOP ? fusedComparison(instruction) : bytecode, instruction.target(0));
        };
    }

    static StackInstruction push(Literal literal) {
        String string = literal.string();
        return switch (literal.type()) {
            case INT -> new Push(new Constant.OfInt(literal.asInt()));
            case LONG -> new Push(new Constant.OfLong(literal.asLong()));
            case FLOAT -> new Push(new Constant.OfFloat(literal.asFloat()));
            case DOUBLE -> new Push(new Constant.OfDouble(literal.asDouble()));
            case REFERENCE, VOID -> string == null ? new Plain(ACONST_NULL) : new Push(new Constant.OfString(string));
        };
    }

    /** The instruction that does the same with its two operands the other way round, if there is one. */
    static @Nullable StackInstruction mirrored(StackInstruction instruction) {
        int opcode = instruction.opcode();
        if (!(instruction instanceof Jump jump)) {
            // Not for floats and doubles: of two NaNs, the order decides whose bits survive.
            return switch (opcode) {
                case IADD, IMUL, IAND, IOR, IXOR, LADD, LMUL, LAND, LOR, LXOR -> instruction;
                default -> null;
            };
        }
        return switch (opcode) {
            case IF_ICMPEQ, IF_ICMPNE, IF_ACMPEQ, IF_ACMPNE, IF_LCMPEQ, IF_LCMPEQ + 1 -> instruction;
            case IF_FCMPEQ, IF_FCMPEQ + 1, IF_DCMPEQ, IF_DCMPEQ + 1 -> instruction;
            case IF_ICMPLT, IF_ICMPGE, IF_LCMPEQ + 2, IF_LCMPEQ + 3 -> new Jump(opcode + 2, jump.target());
            case IF_ICMPGT, IF_ICMPLE, IF_LCMPEQ + 4, IF_LCMPEQ + 5 -> new Jump(opcode - 2, jump.target());
            default -> null;
        };
    }

    /** The branch that has this second operand built in, as {@code ifeq} has zero, if there is one. */
    static @Nullable StackInstruction implying(StackInstruction instruction, Literal last) {
        if (!(instruction instanceof Jump jump) || !last.equals(Literal.zero(last.type()))) {
            return null;
        } else if (jump.opcode() >= IF_ICMPEQ && jump.opcode() <= IF_ICMPLE) {
            return new Jump(jump.opcode() - IF_ICMPEQ + IFEQ, jump.target());
        }
        return last.isNull() ? new Jump(jump.opcode() - IF_ACMPEQ + IFNULL, jump.target()) : null;
    }

    private static StackInstruction naming(int opcode, Symbol symbol) {
        if (symbol instanceof Symbol.OfField) {
            return new OnField(opcode, symbol.field());
        } else if (symbol instanceof Symbol.OfMethod) {
            return new OnMethod(opcode, symbol.method());
        }
        return symbol instanceof Symbol.OfClass ? new OnClass(opcode, symbol.className()) : new Plain(opcode);
    }

    private static Guard guard(int opcode, RegisterInstruction instruction) {
        var selection = (Symbol.Selection) instruction.symbol();
        return new Guard(opcode, selection.method(), selection.selected(), instruction.target(0));
    }

    private static int fusedComparison(RegisterInstruction branch) {
        ValueType type = branch.operand(0).type();
        int equal = type == ValueType.LONG ? IF_LCMPEQ : type == ValueType.FLOAT ? IF_FCMPEQ : IF_DCMPEQ;
        return equal + Bytecodes.testAfterComparison(branch.opcode()) - IFEQ;
    }

    private static StackInstruction switchOf(RegisterInstruction instruction) {
        var cases = (Symbol.Cases) instruction.symbol();
        return StackEncoding.switchOf(new SwitchCases(
                IntStream.range(0, cases.size()).map(cases::key).toArray(),
                IntStream.rangeClosed(0, cases.size()).map(instruction::target).toArray()));
    }
}
