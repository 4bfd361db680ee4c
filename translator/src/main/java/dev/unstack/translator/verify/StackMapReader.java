package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Expands the StackMapTable of a method (JVMS 4.7.4), in which each frame is written as a change to the last. */
final class StackMapReader {
    private static final int SAME_LOCALS_ONE_ITEM = 64;
    private static final int RESERVED = 128;
    private static final int SAME_LOCALS_ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;
    private static final VerificationType[] NONE = {};

    private final byte[] table;
    private final ConstantPool pool;
    private final Bytecode code;
    private final StaticConstraints constraints;
    private int position;

    StackMapReader(MethodInfo method, StaticConstraints constraints) {
        this.table = method.requireCode().stackMapTable();
        this.pool = method.owner().pool();
        this.code = method.requireCode();
        this.constraints = constraints;
    }

    /** The declared state at each offset that has one. */
    @Nullable
    TypeState[] read(TypeState entry) {
        @Nullable TypeState[] states = new TypeState[code.length()];
        if (table.length == 0) {
            return states;
        }

        TypeState state = entry;
        int offset = -1;
        for (int left = u2(); left > 0; left--) {
            int frameType = u1();
            requireFormat(frameType < RESERVED || frameType >= SAME_LOCALS_ONE_ITEM_EXTENDED, "reserved frame type");
            offset += 1 + (frameType < RESERVED ? frameType % SAME_LOCALS_ONE_ITEM : u2());
            state = readFrame(frameType, state);
            TypeFault.require(constraints.startsInstruction(offset), "StackMapTable error: bad offset");
            states[offset] = state;
        }
        requireFormat(position == table.length, "wrong attribute size");
        return states;
    }

    private TypeState readFrame(int frameType, TypeState previous) {
        VerificationType[] locals = previous.locals;
        VerificationType[] stack = NONE;
        if (frameType == FULL) {
            locals = append(NONE, u2(), code.maxLocals());
            stack = append(NONE, u2(), code.maxStack());
        } else if (frameType > SAME_EXTENDED) {
            locals = append(locals, frameType - SAME_EXTENDED, code.maxLocals());
        } else if (frameType > SAME_LOCALS_ONE_ITEM_EXTENDED) {
            locals = chop(locals, SAME_EXTENDED - frameType);
        } else if (frameType >= SAME_LOCALS_ONE_ITEM) {
            stack = append(NONE, 1, code.maxStack());
        }
        return new TypeState(locals, stack, Arrays.asList(locals).contains(VerificationType.UNINITIALISED_THIS));
    }

    private VerificationType[] append(VerificationType[] start, int count, int limit) {
        List<VerificationType> slots = new ArrayList<>(Arrays.asList(start));
        for (int i = 0; i < count; i++) {
            VerificationType type = readType();
            slots.add(type);
            if (type.isWide()) {
                slots.add(VerificationType.SECOND_HALF);
            }
        }
        requireFormat(slots.size() <= limit, "more types than the frame has slots");
        return slots.toArray(NONE);
    }

    private static VerificationType[] chop(VerificationType[] locals, int count) {
        int length = locals.length;
        for (int i = 0; i < count; i++) {
            requireFormat(length > 0, "bad chop");
            length -= locals[length - 1].equals(VerificationType.SECOND_HALF) ? 2 : 1;
        }
        return count == 0 ? locals : Arrays.copyOf(locals, length);
    }

    private VerificationType readType() {
        return switch (u1()) {
            case 0 -> VerificationType.TOP;
            case 1 -> VerificationType.INT;
            case 2 -> VerificationType.FLOAT;
            case 3 -> VerificationType.DOUBLE;
            case 4 -> VerificationType.LONG;
            case 5 -> VerificationType.NULL;
            case 6 -> VerificationType.UNINITIALISED_THIS;
            case 7 -> readClass(u2());
            case 8 -> readUninitialised(u2());
            default -> throw formatFault("bad verification type");
        };
    }

    private VerificationType readClass(int index) {
        requireFormat(pool.tag(index) == ConstantPool.CLASS, "bad class index");
        return VerificationType.reference(pool.className(index));
    }

    private VerificationType readUninitialised(int offset) {
        requireFormat(
                constraints.startsInstruction(offset) && code.u1(offset) == Opcodes.NEW,
                "bad offset for Uninitialized");
        return VerificationType.uninitialised(pool.className(code.poolIndex(offset)), offset);
    }

    private int u1() {
        requireFormat(position < table.length, "access beyond the end of attribute");
        return table[position++] & 0xFF;
    }

    private int u2() {
        return (u1() << 8) | u1();
    }

    private static void requireFormat(boolean holds, String problem) {
        if (!holds) {
            throw formatFault(problem);
        }
    }

    private static TypeFault formatFault(String problem) {
        return TypeFault.format("StackMapTable format error: " + problem);
    }
}
