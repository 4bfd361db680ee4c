package dev.unstack.translator.lift;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** The control-flow graph of a method's bytecode. A {@code ret} is taken to lead back to every {@code jsr}. */
final class BytecodeGraph {
    private final Bytecode code;
    private final BytecodeBlock[] blockAt;
    private final List<BytecodeBlock> returnSites = new ArrayList<>();
    private final List<BytecodeBlock> reversePostorder = new ArrayList<>();
    private boolean hasSubroutines;

    BytecodeGraph(MethodInfo method) {
        code = method.requireCode();
        blockAt = new BytecodeBlock[code.length() + 1];
        findStarts();
        connectBlocks();
        if (!code.handlers().isEmpty()) {
            connectHandlers(method.owner().pool());
        }
        rankBlocks();
    }

    BytecodeBlock blockAt(int offset) {
        return blockAt[offset];
    }

    /** The reachable blocks. */
    List<BytecodeBlock> reversePostorder() {
        return reversePostorder;
    }

    boolean hasSubroutines() {
        return hasSubroutines;
    }

    private BytecodeBlock startBlock(int offset) {
        if (blockAt[offset] == null) {
            blockAt[offset] = new BytecodeBlock(offset);
        }
        return blockAt[offset];
    }

    private void findStarts() {
        startBlock(0);
        for (int offset = 0; offset < code.length(); ) {
            int next = code.next(offset);
            int operation = code.operation(offset);
            if (RawOpcodes.isBranch(operation)) {
                startBlock(code.branchTarget(offset));
            } else if (RawOpcodes.isSwitch(operation)) {
                for (int i = 0; i < code.caseCount(offset); i++) {
                    startBlock(code.caseTarget(offset, i));
                }
                startBlock(code.defaultTarget(offset));
            }
            if (RawOpcodes.isBranch(operation) || !RawOpcodes.fallsThrough(operation) || next == code.length()) {
                startBlock(next);
            }
            hasSubroutines |= operation == Opcodes.JSR;
            if (operation == Opcodes.JSR && next < code.length()) {
                returnSites.add(blockAt[next]);
            }
            offset = next;
        }
        for (Bytecode.Handler handler : code.handlers()) {
            startBlock(handler.start());
            startBlock(handler.end());
            startBlock(handler.target());
        }
    }

    private void connectBlocks() {
        for (BytecodeBlock block = blockAt[0]; block.start < code.length(); block = blockAt[block.end]) {
            do {
                block.lastInstruction = block.end;
                block.end = code.next(block.end);
            } while (blockAt[block.end] == null);
            addSuccessors(block);
        }
    }

    /** In the order of the IR: the taken edge first, or the cases and then the default. */
    private void addSuccessors(BytecodeBlock block) {
        int last = block.lastInstruction;
        int operation = code.operation(last);
        if (RawOpcodes.isBranch(operation)) {
            block.successors.add(blockAt[code.branchTarget(last)]);
        } else if (RawOpcodes.isSwitch(operation)) {
            for (int i = 0; i < code.caseCount(last); i++) {
                block.successors.add(blockAt[code.caseTarget(last, i)]);
            }
            block.successors.add(blockAt[code.defaultTarget(last)]);
        } else if (operation == Opcodes.RET) {
            block.successors.addAll(returnSites);
        }
        if (RawOpcodes.fallsThrough(operation) && block.end < code.length()) {
            block.successors.add(blockAt[block.end]);
        }
    }

    private void connectHandlers(ConstantPool pool) {
        // By a block's start: whether an exception can leave it that no handler so far is sure to take.
        boolean[] isExposed = new boolean[code.length()];
        for (BytecodeBlock block = blockAt[0]; block.start < code.length(); block = blockAt[block.end]) {
            for (int offset = block.start; offset < block.end && !isExposed[block.start]; offset = code.next(offset)) {
                isExposed[block.start] = Bytecodes.canThrow(pool, code, offset);
            }
        }
        BytecodeBlock[] landingAt = new BytecodeBlock[code.length()];
        for (Bytecode.Handler handler : code.handlers()) {
            if (landingAt[handler.target()] == null) {
                landingAt[handler.target()] = new BytecodeBlock(handler.target());
                landingAt[handler.target()].successors.add(blockAt[handler.target()]);
            }
            var cover = new BytecodeBlock.Cover(handler, landingAt[handler.target()]);
            for (int start = handler.start(); start < handler.end(); start = blockAt[start].end) {
                if (isExposed[start]) {
                    blockAt[start].covers.add(cover);
                    isExposed[start] = handler.catchType() != null;
                }
            }
        }
    }

    /** During the search, the rank of a block on the path counts the exits that have been tried. */
    private void rankBlocks() {
        List<BytecodeBlock> path = new ArrayList<>();
        path.add(blockAt[0]);
        blockAt[0].rank = 0;
        while (!path.isEmpty()) {
            BytecodeBlock block = path.get(path.size() - 1);
            if (block.rank == block.exitCount()) {
                reversePostorder.add(path.remove(path.size() - 1));
                continue;
            }
            BytecodeBlock target = block.exit(block.rank++);
            if (target.rank == BytecodeBlock.UNREACHED) {
                target.rank = 0;
                path.add(target);
            }
        }
        Collections.reverse(reversePostorder);
        for (int rank = 0; rank < reversePostorder.size(); rank++) {
            reversePostorder.get(rank).rank = rank;
        }
        for (BytecodeBlock block : reversePostorder) {
            for (int i = 0; i < block.exitCount(); i++) {
                block.exit(i).isReentered |= block.exit(i).rank <= block.rank;
            }
        }
    }
}
