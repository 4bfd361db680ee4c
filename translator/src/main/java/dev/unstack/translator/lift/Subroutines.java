package dev.unstack.translator.lift;

import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Removes {@code jsr} and {@code ret} by lifting a block once for each <em>context</em>: each arrangement of live
 * return addresses in its frame. Every {@code ret} then knows where it leads, and is a plain jump. This is Leroy's
 * polyvariant analysis ("Java Bytecode Verification: Algorithms and Formalizations", 2003).
 */
final class Subroutines {
    // A return address never reaches the IR. While lifting, a literal stands for it and is known by its identity.
    private final IdentityHashMap<Value, Integer> returnOffsets = new IdentityHashMap<>();
    private final Map<IntArrayList, Integer> contexts = new HashMap<>();

    Value newReturnAddress(int returnOffset) {
        Literal address = Literal.ofString("return to " + returnOffset);
        returnOffsets.put(address, returnOffset);
        return address;
    }

    boolean isReturnAddress(@Nullable Value value) {
        return returnOffsets.containsKey(value);
    }

    int returnOffset(Value address) {
        Integer offset = returnOffsets.get(address);
        if (offset == null) {
            throw new IllegalArgumentException("the bytecode does not verify: ret finds no return address");
        }
        return offset;
    }

    /** A number for the context in which a frame enters a block; zero outside any subroutine. */
    int contextOf(BytecodeBlock block, Frame frame) {
        IntArrayList addresses = new IntArrayList();
        for (int slot = frame.nextLive(block, 0); slot < frame.top(); slot = frame.nextLive(block, slot + 1)) {
            if (isReturnAddress(frame.get(slot))) {
                addresses.with(slot, returnOffset(frame.require(slot)));
            }
        }
        return addresses.isEmpty() ? 0 : contexts.computeIfAbsent(addresses, unused -> contexts.size() + 1);
    }
}
