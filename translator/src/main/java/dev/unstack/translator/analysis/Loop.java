package dev.unstack.translator.analysis;

import dev.unstack.translator.ir.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that it dominates and that can get back to it. */
public final class Loop {
    private final Block header;
    private final Loop[] innermostById;

    final List<Block> ownBlocks = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;
    // A loop and the loops inside it take consecutive numbers.
    int number;
    int nestSize = 1;
    int nextInnerNumber;

    Loop(Block header, Loop[] innermostById) {
        this.header = header;
        this.innermostById = innermostById;
    }

    /** {@return the only block by which the loop is entered} */
    public Block header() {
        return header;
    }

    /** {@return the closest loop around this one, or null} */
    public @Nullable Loop parent() {
        return parent;
    }

    /** {@return how deeply this loop is nested: one for an outermost loop} */
    public int depth() {
        return depth;
    }

    /** {@return the blocks of this loop that are in no inner loop, in reverse postorder and so header first} */
    public List<Block> ownBlocks() {
        return Collections.unmodifiableList(ownBlocks);
    }

    /** {@return whether a block is in this loop or in one inside it} A block made since the analysis is not. */
    public boolean contains(Block block) {
        Loop inner = block.id() < innermostById.length ? innermostById[block.id()] : null;
        return inner != null && inner.number >= number && inner.number < number + nestSize;
    }
}
