package dev.unstack.translator.ir;

/**
 * A value that a block receives from whichever edge enters it: what other compilers write as a phi function. The
 * parameters of the entry block are those of the method.
 */
public final class Parameter extends Variable {
    private final Block block;
    int index;

    Parameter(int id, ValueType type, Block block, int index) {
        super(id, type);
        this.block = block;
        this.index = index;
    }

    @Override
    public Block block() {
        return block;
    }

    /** {@return the position among the block's parameters, and so among the arguments of each edge to it} */
    public int index() {
        return index;
    }
}
