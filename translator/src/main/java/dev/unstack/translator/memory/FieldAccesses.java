package dev.unstack.translator.memory;

import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.Effects;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each block of a function does to fields, gathered once for a search from each load. */
public final class FieldAccesses {
    /** How many accesses of a block one question looks at; a bound keeps a long block linear. */
    private static final int LOOK_BACK = 64;

    /** One plain field of one object, or a static one, with every access to it. */
    public static final class Slot {
        private final FieldInfo field;
        private final Value object;

        /** The block that defines the object, above which there is no such slot. */
        private final @Nullable Block home;

        private final List<Instruction> accesses = new ArrayList<>(2);
        private final Map<Block, Value> atStart = new HashMap<>();

        private Slot(FieldInfo field, Value object) {
            this.field = field;
            this.object = object;
            home = object instanceof Variable variable ? variable.block() : null;
        }

        public FieldInfo field() {
            return field;
        }

        public Value object() {
            return object;
        }

        public List<Instruction> accesses() {
            return accesses;
        }

        /** The parameters that have been made to hold the field's value at the start of their blocks. */
        public Map<Block, Value> atStart() {
            return atStart;
        }
    }

    /** A load or a store. */
    public record Access(Instruction instruction, Slot slot) {}

    private final Effects effects;
    private final Map<FieldInfo, Map<Value, Slot>> slots = new HashMap<>();
    private final List<Access> exposedLoads = new ArrayList<>();

    // By block id.
    private final boolean[] hasBarrier;
    private final List<List<Access>> afterLastBarrier;

    public FieldAccesses(Function function, Effects effects) {
        this.effects = effects;
        hasBarrier = new boolean[function.blockLimit()];
        afterLastBarrier = new ArrayList<>(Collections.nCopies(function.blockLimit(), List.of()));
        for (Block block : function.reversePostorder()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                visit(at, block);
            }
        }
    }

    private void visit(Instruction instruction, Block block) {
        if (effects.isBarrier(instruction)) {
            hasBarrier[block.id()] = true;
            afterLastBarrier.set(block.id(), List.of());
        } else if (instruction.symbol() instanceof Symbol.OfField && instruction.opcode() != Opcode.INITIALISE) {
            Slot slot = slotOf(instruction);
            if (instruction.hasResult() && passesThrough(slot, block)) {
                exposedLoads.add(new Access(instruction, slot));
            }
            add(instruction, slot);
        }
    }

    private Slot slotOf(Instruction access) {
        FieldInfo field = Objects.requireNonNull(effects.plainField(access));
        Value object = field.isStatic() ? Literal.NULL : access.operand(0);
        Map<Value, Slot> byObject = slots.get(field);
        if (byObject == null) {
            byObject = new HashMap<>();
            slots.put(field, byObject);
        }
        Slot slot = byObject.get(object);
        if (slot == null) {
            slot = new Slot(field, object);
            byObject.put(object, slot);
        }
        return slot;
    }

    /** Notes an access that comes after all others of its block. */
    public void add(Instruction access, Slot slot) {
        int id = access.block().id();
        if (afterLastBarrier.get(id).isEmpty()) {
            afterLastBarrier.set(id, new ArrayList<>());
        }
        afterLastBarrier.get(id).add(new Access(access, slot));
        slot.accesses.add(access);
    }

    /** The loads that read what the field held at the start of their block, in reverse postorder. */
    public List<Access> exposedLoads() {
        return exposedLoads;
    }

    /** Whether a block leaves a slot as it found it, and says nothing about its value. */
    public boolean passesThrough(Slot slot, Block block) {

        return !hasBarrier[block.id()]
                && block != slot.home
                && block != block.function().entry()
                && lastAccess(slot, block) == null;
    }

    /** The value of a slot at the end of a block, if the block shows it; else null. */
    public @Nullable Value valueAtEnd(Slot slot, Block block) {
        Access last = lastAccess(slot, block);
        if (last == null || last.slot != slot) {
            return last == null && !hasBarrier[block.id()] ? slot.atStart.get(block) : null;
        }
        Instruction access = last.instruction;
        if (access.hasResult()) {
            return access.current();
        }
        Value stored = access.operand(access.operandCount() - 1);
        return Definitions.fits(stored, slot.field.descriptor().charAt(0)) ? stored : null;
    }

    /** The last access to a slot in a block, or one that hides it: a store that might be to it, or any far back. */
    private @Nullable Access lastAccess(Slot slot, Block block) {
        List<Access> accesses = afterLastBarrier.get(block.id());
        for (int i = accesses.size() - 1; i >= 0; i--) {
            Access access = accesses.get(i);
            if (access.slot == slot
                    || accesses.size() - i > LOOK_BACK
                    || (access.slot.field == slot.field && !access.instruction.hasResult())) {
                return access;
            }
        }
        return null;
    }
}
