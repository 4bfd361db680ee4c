package dev.unstack.translator.ir;

import org.jspecify.annotations.Nullable;

/**
 * One operation, and the value that it computes. {@link Function#newInstruction} makes one; it then has to be put in
 * a block. A terminator's edges are its block's {@link Block#successors successors}.
 */
public final class Instruction extends Variable {
    private final Opcode opcode;
    private final Symbol symbol;
    private final Value[] operands;
    private final Origin origin;

    @Nullable
    Block block;

    @Nullable
    Instruction previous;

    @Nullable
    Instruction next;

    Instruction(int id, ValueType type, Opcode opcode, Symbol symbol, Origin origin, Value[] operands) {
        super(id, type);
        this.opcode = opcode;
        this.symbol = symbol;
        this.operands = operands;
        this.origin = origin;
    }

    /** {@return the operation} */
    public Opcode opcode() {
        return opcode;
    }

    /** {@return what the instruction names, or {@link Symbol#NONE}} */
    public Symbol symbol() {
        return symbol;
    }

    /** {@return the bytecode that the instruction came from} */
    public Origin origin() {
        return origin;
    }

    /** {@return the number of operands} */
    public int operandCount() {
        return operands.length;
    }

    /** {@return the operand at this index} Operands stand in the order in which bytecode pushes them. */
    public Value operand(int index) {
        return read(operands, index);
    }

    /** {@return a copy of the operands} */
    public Value[] operands() {
        Value[] copy = new Value[operands.length];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = operand(i);
        }
        return copy;
    }

    /** Changes one operand. */
    public void setOperand(int index, Value value) {
        operands[index] = value;
    }

    /** {@return whether the instruction computes a value} */
    public boolean hasResult() {
        return type() != ValueType.VOID;
    }

    /** {@return whether the instruction may throw} A division by a literal other than zero does not. */
    public boolean canThrow() {
        return opcode.canThrow() && !isSafeDivision();
    }

    /** {@return whether the instruction only computes its result, so that it may be moved, shared or removed} */
    public boolean isPure() {
        return opcode.isPure() || isSafeDivision();
    }

    private boolean isSafeDivision() {
        return opcode.category() == Category.ARITHMETIC
                && opcode.canThrow()
                && operand(1) instanceof Literal divisor
                && divisor.asLong() != 0;
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalStateException if the instruction is in no block
     */
    @Override
    public Block block() {
        if (block == null) {
            throw new IllegalStateException("this " + opcode.mnemonic() + " is in no block");
        }
        return block;
    }

    /** {@return whether the instruction is in a block} */
    public boolean isPlaced() {
        return block != null;
    }

    /** {@return the instruction after this one in its block, or null} */
    public @Nullable Instruction next() {
        return next;
    }

    /** {@return the instruction before this one in its block, or null} */
    public @Nullable Instruction previous() {
        return previous;
    }

    /** Puts this instruction just before another, first taking it out of any block that it is in. */
    public void moveBefore(Instruction other) {
        if (block != null) {
            remove();
        }
        other.block().link(this, other);
    }

    /** Takes this instruction out of its block. A terminator takes the block's successors with it. */
    public void remove() {
        block().unlink(this);
    }

    /** Makes every use of this instruction a use of another value, and removes the instruction. */
    public void replaceWith(Value other) {
        replaceUsesWith(other);
        remove();
    }

    /** {@return the name of the result in printed IR, or the mnemonic if there is no result} */
    @Override
    public String toString() {
        return hasResult() ? super.toString() : opcode.mnemonic();
    }
}
