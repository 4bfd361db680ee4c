package dev.unstack.translator.verify;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.CALOAD;
import static org.objectweb.asm.Opcodes.CASTORE;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.FALOAD;
import static org.objectweb.asm.Opcodes.FASTORE;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.Descriptors;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For each instruction of a verified method, the instructions that pushed its operands.
 *
 * <p>This is deliberately no fixed point. HotSpot sweeps the code only until it has reached the instruction in
 * question, and its messages show that: a store later in a loop does not count against a parameter.
 */
final class OperandSources {
    /** The source of a slot that different paths fill differently. */
    static final int UNKNOWN = -1;

    /** The sources of the stack's slots from the bottom, and a bit for each local that has been stored to. */
    private record State(int[] sources, long written) {}

    private final Bytecode code;
    private final ConstantPool pool;
    private final @Nullable State[] states;
    private boolean reachedMore;

    OperandSources(MethodInfo method, int wanted) {
        this.code = method.requireCode();
        this.pool = method.owner().pool();
        this.states = new State[code.length() + 1];
        states[0] = new State(new int[0], 0);
        for (Bytecode.Handler handler : code.handlers()) {
            states[handler.target()] = new State(new int[] {handler.target()}, 0);
        }
        do {
            reachedMore = false;
            for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
                State state = states[offset];
                if (state != null) {
                    flowFrom(offset, execute(offset, state));
                }
            }
        } while (reachedMore && states[wanted] == null);
    }

    /** The instruction that pushed a slot, counted from the top of the stack as it is before this offset. */
    int sourceOf(int offset, int depth) {
        State state = states[offset];
        return state == null ? UNKNOWN : state.sources[state.sources.length - 1 - depth];
    }

    boolean mayBeWritten(int offset, int slot) {
        State state = states[offset];
        return state == null || slot >= Long.SIZE || (state.written & (1L << slot)) != 0;
    }

    private void flowFrom(int offset, State after) {
        State state = after;
        if (RawOpcodes.fallsThrough(code.operation(offset))) {
            state = merge(code.next(offset), state);
        }
        for (int target : code.targets(offset)) {
            state = merge(target, state);
        }
    }

    private State merge(int target, State arriving) {
        State known = states[target];
        State merged = arriving;
        if (known == null) {
            reachedMore = true;
        } else {
            int[] sources = arriving.sources.clone();
            for (int i = 0; i < Math.min(sources.length, known.sources.length); i++) {
                sources[i] = sources[i] == known.sources[i] ? sources[i] : UNKNOWN;
            }
            merged = new State(sources, arriving.written | known.written);
        }
        states[target] = merged;
        return merged;
    }

    private State execute(int offset, State before) {
        int operation = code.operation(offset);
        int[] sources = before.sources;
        if (operation >= POP && operation <= SWAP) {
            StackEffects.Shuffle shuffle = StackEffects.shuffle(operation);
            int base = sources.length - shuffle.taken();
            int[] shuffled = Arrays.copyOf(sources, base + shuffle.given());
            for (int i = 0; i < shuffle.given(); i++) {
                shuffled[base + i] = sources[base + shuffle.source(i)];
            }
            return new State(shuffled, before.written);
        }
        int base = sources.length - slotsPopped(offset);
        int[] after = Arrays.copyOf(sources, base + slotsPushed(offset));
        Arrays.fill(after, base, after.length, offset);
        long written = before.written;
        if (operation >= ISTORE && operation <= ASTORE && code.localSlot(offset) < Long.SIZE) {
            written |= (slotsPopped(offset) == 2 ? 3L : 1L) << code.localSlot(offset);
        }
        return new State(after, written);
    }

    /** A cast counts as leaving its operand alone, and the stack after a return or a throw is of no interest. */
    int slotsPopped(int offset) {
        int operation = code.operation(offset);
        return switch (operation) {
            case ISTORE, LSTORE, FSTORE, DSTORE, ASTORE -> slots(operation, ISTORE);
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> 2;
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE ->
                2 + slots(operation, IASTORE);
            case GETFIELD, ARRAYLENGTH, NEWARRAY, ANEWARRAY, ATHROW -> 1;
            case PUTSTATIC -> Descriptors.slots(descriptor(offset).charAt(0));
            case PUTFIELD -> 1 + Descriptors.slots(descriptor(offset).charAt(0));
            case INVOKESTATIC, INVOKEDYNAMIC -> Descriptors.parameterSlots(descriptor(offset));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> 1 + Descriptors.parameterSlots(descriptor(offset));
            case MULTIANEWARRAY -> code.u1(offset + 3);
            default -> {
                String signature = StackEffects.signature(operation);
                int slots = 0;
                for (int i = 0; signature != null && i < signature.length() - 1; i++) {
                    slots += Descriptors.slots(signature.charAt(i));
                }
                yield slots;
            }
        };
    }

    private int slotsPushed(int offset) {
        int operation = code.operation(offset);
        return switch (operation) {
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD -> slots(operation, ILOAD);
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> slots(operation, IALOAD);
            case ACONST_NULL, JSR, ARRAYLENGTH, NEW, NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> 1;
            case LDC -> code.u1(offset) == RawOpcodes.LDC2_W ? 2 : 1;
            case GETSTATIC, GETFIELD -> Descriptors.slots(descriptor(offset).charAt(0));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                Descriptors.slots(descriptor(offset).charAt(Descriptors.startOfResult(descriptor(offset))));
            default -> {
                String signature = StackEffects.signature(operation);
                yield signature == null ? 0 : Descriptors.slots(signature.charAt(signature.length() - 1));
            }
        };
    }

    private static int slots(int operation, int first) {
        return Descriptors.slots(StackEffects.typeOf(operation, first));
    }

    private String descriptor(int offset) {
        return pool.descriptor(code.poolIndex(offset));
    }
}
