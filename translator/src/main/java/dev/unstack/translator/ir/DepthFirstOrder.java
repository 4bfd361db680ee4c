package dev.unstack.translator.ir;

/** Depth-first search with a stack of its own, since a real method can have thousands of blocks in a row. */
final class DepthFirstOrder {
    private DepthFirstOrder() {}

    static ReadOnlyList<Block> reversePostorder(Function function) {
        int limit = function.blockLimit();
        // The search stack grows from the front of this array, and the finished blocks from its back.
        Block[] blocks = new Block[limit];
        int[] exitsTried = new int[limit];
        boolean[] isSeen = new boolean[limit];
        int depth = 0;
        int finished = limit;
        blocks[depth++] = function.entry();
        isSeen[function.entry().id()] = true;
        while (depth > 0) {
            Block block = blocks[depth - 1];
            if (exitsTried[block.id()] == block.exitCount()) {
                depth--;
                blocks[--finished] = block;
                continue;
            }
            Block target = block.exit(exitsTried[block.id()]++).target();
            if (!isSeen[target.id()]) {
                isSeen[target.id()] = true;
                blocks[depth++] = target;
            }
        }
        ReadOnlyList<Block> order = new ReadOnlyList<>(limit - finished);
        for (int i = finished; i < limit; i++) {
            order.append(blocks[i]);
        }
        return order;
    }
}
