package dev.unstack.translator.lift;

import dev.unstack.translator.classfile.Bytecode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A run of bytecodes that is entered only at the top and lies under one set of handlers. A <em>landing</em> is an empty
 * block in front of a handler's code, where the exception is put on the stack; ordinary jumps to that code bypass it.
 */
final class BytecodeBlock {
    static final int UNREACHED = -1;

    /** An entry of the exception table that covers a block, and the landing that it leads to. */
    record Cover(Bytecode.Handler handler, BytecodeBlock landing) {}

    final int start;
    int end;
    int lastInstruction;
    final List<BytecodeBlock> successors = new ArrayList<>(2);
    /** Empty unless something in the block can throw. */
    final List<Cover> covers = new ArrayList<>();

    /** The position in reverse postorder. */
    int rank = UNREACHED;
    /** Whether an edge leads here from a block that is no earlier in that order. */
    boolean isReentered;
    /** The local slots that may be read before they are written. */
    final BitSet liveIn = new BitSet();

    BytecodeBlock(int start) {
        this.start = start;
        this.end = start;
    }

    boolean isLanding() {
        return start == end;
    }

    int exitCount() {
        return successors.size() + covers.size();
    }

    BytecodeBlock exit(int index) {
        return index < successors.size()
                ? successors.get(index)
                : covers.get(index - successors.size()).landing();
    }
}
