package dev.unstack.translator.memory;

import dev.unstack.translator.analysis.Loop;
import dev.unstack.translator.analysis.Loops;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.known.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The memory that some code may change. Types keep locations apart: a store can change only the same field of any
 * object, or an element of any array of the same kind.
 */
public final class Writes {
    /** A loop that writes more fields than this is taken to write all. */
    private static final int MAX_FIELDS = 24;

    private final List<FieldRef> fields = new ArrayList<>();
    private final Set<Opcode> changedArrayLoads = new HashSet<>();
    private boolean isEverything;

    private Writes() {}

    /** What each loop writes, with the loops inside it. */
    public static Map<Loop, Writes> byLoop(Loops loops, Effects effects) {
        Map<Loop, Writes> byLoop = new HashMap<>();
        for (Loop loop : loops.innermostFirst()) {
            byLoop.put(loop, new Writes());
        }
        for (Loop loop : loops.innermostFirst()) {
            Writes writes = Objects.requireNonNull(byLoop.get(loop));
            for (Block block : loop.ownBlocks()) {
                for (Instruction at = block.first(); at != null && !writes.isEverything; at = at.next()) {
                    writes.add(at, effects);
                }
            }
            if (loop.parent() != null) {
                Objects.requireNonNull(byLoop.get(loop.parent())).addAll(writes);
            }
        }
        return byLoop;
    }

    private void add(Instruction instruction, Effects effects) {
        if (effects.isBarrier(instruction)) {
            isEverything = true;
        } else if (instruction.opcode().has(Effect.WRITES)) {
            if (instruction.symbol() == Symbol.NONE) {
                changedArrayLoads.add(loadFor(instruction.opcode()));
            } else {
                add(instruction.symbol().field());
            }
        }
    }

    private void add(FieldRef field) {
        if (!includes(field)) {
            fields.add(field);
            isEverything |= fields.size() > MAX_FIELDS;
        }
    }

    private void addAll(Writes other) {
        isEverything |= other.isEverything;
        changedArrayLoads.addAll(other.changedArrayLoads);
        for (FieldRef field : other.fields) {
            add(field);
        }
    }

    /** Whether the location that a load or a store names may be changed. */
    public boolean affect(Instruction access) {
        return access.symbol() == Symbol.NONE
                ? isEverything || changedArrayLoads.contains(loadFor(access.opcode()))
                : includes(access.symbol().field());
    }

    private boolean includes(FieldRef field) {
        boolean isIncluded = isEverything;
        for (int i = 0; !isIncluded && i < fields.size(); i++) {
            isIncluded = mayBeSame(fields.get(i), field);
        }
        return isIncluded;
    }

    /** The owner proves nothing: a field can be named through any subclass. */
    static boolean mayBeSame(FieldRef first, FieldRef second) {
        return first.name().equals(second.name()) && first.descriptor().equals(second.descriptor());
    }

    /** The operation that reads what a store writes. A load gives itself. */
    static Opcode loadFor(Opcode access) {
        return switch (access) {
            case PUTFIELD -> Opcode.GETFIELD;
            case PUTSTATIC -> Opcode.GETSTATIC;
            case IASTORE -> Opcode.IALOAD;
            case LASTORE -> Opcode.LALOAD;
            case FASTORE -> Opcode.FALOAD;
            case DASTORE -> Opcode.DALOAD;
            case AASTORE -> Opcode.AALOAD;
            case BASTORE -> Opcode.BALOAD;
            case CASTORE -> Opcode.CALOAD;
            case SASTORE -> Opcode.SALOAD;
            default -> access;
        };
    }
}
