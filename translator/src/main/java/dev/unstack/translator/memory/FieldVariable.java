package dev.unstack.translator.memory;

import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Parameter;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.known.Definitions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * One field of an object that does not escape, on its way into SSA form. Each block at whose start the field is live
 * gets a parameter for it; pruning removes those that are redundant.
 */
public final class FieldVariable {
    private final Instruction allocation;
    private final FieldInfo field;
    private final List<Instruction> accesses = new ArrayList<>();

    /** The blocks that give the field a value: that of the allocation, and those with a store. */
    private final Set<Block> definers = new HashSet<>();

    private final Set<Block> liveAtStart = new LinkedHashSet<>();

    public FieldVariable(Instruction allocation, FieldInfo field) {
        this.allocation = allocation;
        this.field = field;
        definers.add(allocation.block());
    }

    /** Adds a load or a store. Those of one block must come in running order. */
    public void add(Instruction access) {
        accesses.add(access);
        if (!access.hasResult()) {
            definers.add(access.block());
        } else if (!definers.contains(access.block())) {
            liveAtStart.add(access.block());
        }
    }

    /** Returns false if the field is live in a handler, whose edges cannot say how far their block has got. */
    public boolean findLiveBlocks() {
        ArrayDeque<Block> pending = new ArrayDeque<>(liveAtStart);
        while (!pending.isEmpty()) {
            for (Edge edge : pending.remove().predecessors()) {
                if (edge.isHandler()) {
                    return false;
                }
                if (!definers.contains(edge.source()) && liveAtStart.add(edge.source())) {
                    pending.add(edge.source());
                }
            }
        }
        return true;
    }

    public int liveBlockCount() {
        return liveAtStart.size();
    }

    public void replaceAccesses() {
        char descriptor = field.descriptor().charAt(0);
        Map<Block, Value> latest = new HashMap<>();
        latest.put(allocation.block(), Literal.zero(ValueType.of(descriptor)));
        for (Block block : liveAtStart) {
            Parameter parameter = block.addParameter(ValueType.of(descriptor));
            parameter.setName(field.name());
            latest.put(block, parameter);
            for (Edge edge : block.predecessors()) {
                edge.addArgument(parameter);
            }
        }
        for (Instruction access : accesses) {
            if (access.hasResult()) {
                access.replaceUsesWith(Objects.requireNonNull(latest.get(access.block())));
            } else {
                latest.put(access.block(), Definitions.narrow(access.operand(1), descriptor, access));
            }
            access.remove();
        }
        for (Block block : liveAtStart) {
            for (Edge edge : block.predecessors()) {
                edge.setArgument(edge.argumentCount() - 1, Objects.requireNonNull(latest.get(edge.source())));
            }
        }
    }
}
