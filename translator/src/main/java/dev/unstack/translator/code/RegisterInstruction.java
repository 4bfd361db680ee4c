package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dispatch of the register machine. It reads all its operands before it writes its result, which may therefore
 * share a register with them, and it writes nothing if it throws. {@link Opcode#CATCH} never appears.
 */
public final class RegisterInstruction {
    static final int[] NO_TARGETS = {};

    private final Opcode opcode;
    private final @Nullable Register result;
    private final Operand[] operands;
    private final Symbol symbol;
    private final Origin origin;

    // Labels while code is being emitted, and instruction indices once it is published.
    int[] targets = NO_TARGETS;
    boolean isInverted;

    RegisterInstruction(Opcode opcode, @Nullable Register result, Operand[] operands, Symbol symbol, Origin origin) {
        this.opcode = opcode;
        this.result = result;
        this.operands = operands;
        this.symbol = symbol;
        this.origin = origin;
    }

    /** {@return a move} */
    public static RegisterInstruction move(Register destination, Operand source, Origin origin) {
        return new RegisterInstruction(Opcode.MOVE, destination, new Operand[] {source}, Symbol.NONE, origin);
    }

    /** {@return this instruction with other registers} */
    public RegisterInstruction with(@Nullable Register newResult, List<Operand> newOperands) {
        var changed = new RegisterInstruction(opcode, newResult, newOperands.toArray(new Operand[0]), symbol, origin);
        changed.targets = targets.clone();
        changed.isInverted = isInverted;
        return changed;
    }

    /** {@return the operation} A {@code move} of an immediate is how a constant is loaded. */
    public Opcode opcode() {
        return opcode;
    }

    /** {@return the register written, or null} A call whose result is not used has none. */
    public @Nullable Register result() {
        return result;
    }

    /** {@return the type of the value that is computed, even if it is discarded} */
    public ValueType resultType() {
        if (result != null) {
            return result.type();
        }
        return opcode.isInvoke() ? Signature.of(opcode, symbol).result() : ValueType.VOID;
    }

    /** {@return the number of operands} */
    public int operandCount() {
        return operands.length;
    }

    /** {@return the operand at this index} Operands stand in the order in which bytecode pushes them. */
    public Operand operand(int index) {
        return operands[index];
    }

    /** {@return all the operands} */
    public List<Operand> operands() {
        return List.of(operands);
    }

    /** {@return what the instruction names, or {@link Symbol#NONE}} */
    public Symbol symbol() {
        return symbol;
    }

    /** {@return the bytecode that the instruction came from} */
    public Origin origin() {
        return origin;
    }

    /**
     * {@return the number of targets} A jump has one. So has a two-way branch, which otherwise goes on to the next
     * instruction. A switch has one for each of its {@link Symbol.Cases keys}, then the default.
     */
    public int targetCount() {
        return targets.length;
    }

    /** {@return the index of the instruction that a target leads to} */
    public int target(int index) {
        return targets[index];
    }

    /** {@return whether this branch is taken when the bytecode at its origin is not, which matters to a profile} */
    public boolean isInverted() {
        return isInverted;
    }

    /** {@return whether execution can go on to the next instruction} */
    public boolean fallsThrough() {
        return !opcode.isTerminator() || opcode.isConditional();
    }

    /** {@return whether the instruction may throw} A division by a constant other than zero does not. */
    public boolean canThrow() {
        if (opcode.canThrow() && opcode.category() == Category.ARITHMETIC) {
            return !(operands[1] instanceof Operand.Immediate divisor)
                    || divisor.literal().asLong() == 0;
        }
        return opcode.canThrow();
    }

    /** {@return where this instruction counts in an instruction mix} */
    public Category category() {
        return opcode == Opcode.MOVE && operands[0] instanceof Operand.Immediate
                ? Category.CONSTANT
                : opcode.category();
    }
}
