package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.ir.ValueType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The local variable that holds each register, and the class that the host's verifier will know it to have. A register
 * gets a local for each type of value that it holds.
 *
 * <p>Where paths meet, unlike classes become {@code Object}, and a use casts again. HotSpot removes most such casts.
 */
final class Locals {
    /** Stands for the type of the constant null, which like a primitive is never cast. */
    static final Class<?> NULL = Void.TYPE;

    private static final int KINDS = ValueType.values().length;

    private final FlowGraph graph;
    private final int[] slots;
    private final BitSet isCleared = new BitSet();
    private final IntArrayList spareSlots = new IntArrayList();
    private final @Nullable Class<?>[] types;

    /** The classes of the live registers at each label that has been reached, in the order of those registers. */
    private final @Nullable Class<?>[] @Nullable [] atLabels;

    private int nextSlot;

    Locals(FlowGraph graph, int registerCount, int firstFreeSlot) {
        this.graph = graph;
        this.slots = new int[registerCount * KINDS];
        this.types = new Class<?>[registerCount];
        this.atLabels = new Class<?>[graph.size()][];
        this.nextSlot = firstFreeSlot;
        Arrays.fill(slots, -1);
    }

    static Type typeOf(ValueType type) {
        return switch (type) {
            case INT -> Type.INT_TYPE;
            case LONG -> Type.LONG_TYPE;
            case FLOAT -> Type.FLOAT_TYPE;
            case DOUBLE -> Type.DOUBLE_TYPE;
            case REFERENCE -> Type.getObjectType(Descriptors.OBJECT);
            case VOID -> Type.VOID_TYPE;
        };
    }

    /** A parameter arrives in the slot that has the number of its register. */
    void declareParameter(int register, Class<?> type) {
        slots[register * KINDS + ValueType.of(type.descriptorString().charAt(0)).ordinal()] = register;
        types[register] = type;
    }

    int slotOf(Register register) {
        int key = register.number() * KINDS + register.type().ordinal();
        if (slots[key] < 0) {
            slots[key] = newSlot(register.type());
        }
        return slots[key];
    }

    /** A local for a reference that is in no register. */
    int spareSlot(int number) {
        while (spareSlots.size() <= number) {
            spareSlots.add(newSlot(ValueType.REFERENCE));
        }
        return spareSlots.get(number);
    }

    private int newSlot(ValueType type) {
        int slot = nextSlot;
        nextSlot += type.slots();
        return slot;
    }

    Class<?> load(MethodVisitor code, Register register) {
        code.visitVarInsn(typeOf(register.type()).getOpcode(ILOAD), slotOf(register));
        return Objects.requireNonNullElse(types[register.number()], Object.class);
    }

    void store(MethodVisitor code, Register register, Class<?> type) {
        code.visitVarInsn(typeOf(register.type()).getOpcode(ISTORE), slotOf(register));
        types[register.number()] = type;
        isCleared.clear(slotOf(register));
    }

    /** HotSpot's interpreter, unlike its compilers, keeps alive whatever a local still holds. */
    void clearDeadReferences(MethodVisitor code, int index) {
        for (int register = 0; register < types.length; register++) {
            int slot = slots[register * KINDS + ValueType.REFERENCE.ordinal()];
            if (slot >= 0 && !isCleared.get(slot) && !isLiveReference(register, index)) {
                clear(code, slot);
            }
        }
    }

    /** Clears the registers that a call, whose arguments are on the stack, is the last to read. */
    void clearArguments(MethodVisitor code, Tree call) {
        for (int index = 0; index < call.instruction.operandCount(); index++) {
            if (call.instruction.operand(index) instanceof Register register
                    && register.type() == ValueType.REFERENCE
                    && call.child(index) == null
                    && call.isDeadAfterwards(register.number(), graph)) {
                clear(code, slotOf(register));
            }
        }
    }

    private void clear(MethodVisitor code, int slot) {
        code.visitInsn(ACONST_NULL);
        code.visitVarInsn(ASTORE, slot);
        isCleared.set(slot);
    }

    private boolean isLiveReference(int number, int index) {
        for (Register live : graph.liveBefore(index)) {
            if (live.number() == number) {
                return live.type() == ValueType.REFERENCE;
            }
        }
        return false;
    }

    boolean isReached(int label) {
        return atLabels[label] != null;
    }

    /** Takes up what is known at a label that has been reached. */
    void enter(int label) {
        List<Register> live = graph.liveBefore(label);
        @Nullable Class<?>[] known = Objects.requireNonNull(atLabels[label]);
        Arrays.fill(types, null);
        isCleared.clear();
        for (int i = 0; i < known.length; i++) {
            types[live.get(i).number()] = known[i];
        }
    }

    /** Notes an edge from here to a handler, on which a register receives the exception. */
    boolean flowTo(int label, int register, Class<?> exception) {
        Class<?> before = types[register];
        types[register] = exception;
        boolean changed = flowTo(label);
        types[register] = before;
        return changed;
    }

    /** Notes an edge from here to a label, and returns whether less is known there now. */
    boolean flowTo(int label) {
        List<Register> live = graph.liveBefore(label);
        @Nullable Class<?>[] known = atLabels[label];
        boolean changed = known == null;
        if (known == null) {
            known = new Class<?>[live.size()];
            atLabels[label] = known;
        }
        for (int i = 0; i < known.length; i++) {
            if (live.get(i).type() == ValueType.REFERENCE) {
                Class<?> merged = merge(known[i], types[live.get(i).number()]);
                changed |= merged != known[i];
                known[i] = merged;
            }
        }
        return changed;
    }

    private static @Nullable Class<?> merge(@Nullable Class<?> first, @Nullable Class<?> second) {
        if (first == null || first == second || (first == NULL && second != null)) {
            return second;
        }
        return second == null || second == NULL ? first : Object.class;
    }
}
