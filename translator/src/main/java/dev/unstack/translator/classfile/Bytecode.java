package dev.unstack.translator.classfile;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** The Code attribute of a method (JVMS 4.7.3), in its raw encoding. Offsets are into the code. */
public final class Bytecode {
    /**
     * An entry of the exception table. It covers {@code start} up to, but not including, {@code end};
     * a null type catches everything.
     */
    public record Handler(
            int start, int end, int target, @Nullable String catchType) {
        /** {@return whether this handler guards the instruction at an offset} */
        public boolean covers(int offset) {
            return start <= offset && offset < end;
        }
    }

    /** An entry of the table of local variables. Its name holds from {@code start} up to {@code end}. */
    public record Variable(int slot, int start, int end, String name) {}

    private static final int[] NO_TARGETS = {};

    private final ClassReader reader;
    private final ConstantPool pool;
    private final int maxStack;
    private final int maxLocals;
    private final byte[] code;
    private final List<Handler> handlers;
    private final Attributes attributes;

    // Filled without a lock: the tables are immutable, so a race only decodes them twice.
    private @Nullable LineTable lines;
    private @Nullable LocalNames localNames;

    Bytecode(ClassReader reader, ConstantPool pool, int attribute) {
        this.reader = reader;
        this.pool = pool;
        this.maxStack = reader.readUnsignedShort(attribute);
        this.maxLocals = reader.readUnsignedShort(attribute + 2);
        this.code = reader.readBytes(attribute + 8, reader.readInt(attribute + 4));
        int table = attribute + 8 + code.length;
        Handler[] entries = new Handler[reader.readUnsignedShort(table)];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = readHandler(table + 2 + 8 * i);
        }
        this.handlers = List.of(entries);
        this.attributes = new Attributes(reader, pool, table + 2 + 8 * entries.length);
    }

    private Handler readHandler(int entry) {
        int type = reader.readUnsignedShort(entry + 6);
        return new Handler(
                reader.readUnsignedShort(entry),
                reader.readUnsignedShort(entry + 2),
                reader.readUnsignedShort(entry + 4),
                type == 0 ? null : pool.className(type));
    }

    /** {@return the greatest depth of the operand stack, in slots} */
    public int maxStack() {
        return maxStack;
    }

    /** {@return the number of local slots} */
    public int maxLocals() {
        return maxLocals;
    }

    /** The size of the code in bytes. */
    public int length() {
        return code.length;
    }

    /** The exception table, in the order in which it is searched. */
    public List<Handler> handlers() {
        return handlers;
    }

    /** {@return the unsigned byte at an offset} */
    public int u1(int offset) {
        return code[offset] & 0xFF;
    }

    /** {@return the signed byte at an offset} */
    public int s1(int offset) {
        return code[offset];
    }

    /** {@return the unsigned 16 bits at an offset} */
    public int u2(int offset) {
        return (u1(offset) << 8) | u1(offset + 1);
    }

    /** {@return the signed 16 bits at an offset} */
    public int s2(int offset) {
        return (short) u2(offset);
    }

    /** {@return the signed 32 bits at an offset} */
    public int s4(int offset) {
        return (u2(offset) << 16) | u2(offset + 2);
    }

    /** The offset of the instruction after this one. {@code wide} is part of what it widens. */
    public int next(int offset) {
        int length = RawOpcodes.length(u1(offset));
        return length > 0 ? offset + length : afterVaryingLength(offset);
    }

    private int afterVaryingLength(int offset) {
        return switch (u1(offset)) {
            case Opcodes.TABLESWITCH -> switchOperands(offset) + 12 + 4 * caseCount(offset);
            case Opcodes.LOOKUPSWITCH -> switchOperands(offset) + 8 + 8 * caseCount(offset);
            default -> offset + (u1(offset + 1) == Opcodes.IINC ? 6 : 4);
        };
    }

    /** The number of instructions. */
    public int instructionCount() {
        int count = 0;
        for (int offset = 0; offset < code.length; offset = next(offset)) {
            count++;
        }
        return count;
    }

    /**
     * The opcode without its encoding, as in ASM's {@link Opcodes}: {@code iload_1} and {@code wide
     * iload} are {@code ILOAD}, {@code ldc2_w} is {@code LDC}, {@code goto_w} is {@code GOTO}.
     */
    public int operation(int offset) {
        int opcode = u1(offset);
        return opcode == RawOpcodes.WIDE ? u1(offset + 1) : RawOpcodes.operation(opcode);
    }

    /** The slot that a load, a store, {@code iinc} or {@code ret} names, in any encoding. */
    public int localSlot(int offset) {
        int opcode = u1(offset);
        if (opcode == RawOpcodes.WIDE) {
            return u2(offset + 2);
        }
        return RawOpcodes.length(opcode) > 1 ? u1(offset + 1) : RawOpcodes.impliedSlot(opcode);
    }

    /** What an {@code iinc} adds. */
    public int increment(int offset) {
        return u1(offset) == RawOpcodes.WIDE ? s2(offset + 4) : s1(offset + 2);
    }

    /** The constant-pool entry that an instruction names. */
    public int poolIndex(int offset) {
        return u1(offset) == Opcodes.LDC ? u1(offset + 1) : u2(offset + 1);
    }

    /** Where a conditional branch, a {@code goto} or a {@code jsr} leads. */
    public int branchTarget(int offset) {
        int opcode = u1(offset);
        boolean far = opcode == RawOpcodes.GOTO_W || opcode == RawOpcodes.JSR_W;
        return offset + (far ? s4(offset + 1) : s2(offset + 1));
    }

    /** The number of cases of either kind of switch, the default aside. */
    public int caseCount(int offset) {
        int operands = switchOperands(offset);
        return isTableSwitch(offset) ? s4(operands + 8) - s4(operands + 4) + 1 : s4(operands + 4);
    }

    /** {@return one key of the switch at an offset} */
    public int caseKey(int offset, int index) {
        int operands = switchOperands(offset);
        return isTableSwitch(offset) ? s4(operands + 4) + index : s4(operands + 8 + 8 * index);
    }

    /** {@return where one case of the switch at an offset leads} */
    public int caseTarget(int offset, int index) {
        return offset + s4(switchOperands(offset) + 12 + (isTableSwitch(offset) ? 4 : 8) * index);
    }

    /** {@return where the switch at an offset leads if no key matches} */
    public int defaultTarget(int offset) {
        return offset + s4(switchOperands(offset));
    }

    /** Everywhere that a branch or a switch can jump to, the default first; empty for other instructions. */
    public int[] targets(int offset) {
        int opcode = u1(offset);
        if (!RawOpcodes.isSwitch(opcode)) {
            return RawOpcodes.isBranch(opcode) ? new int[] {branchTarget(offset)} : NO_TARGETS;
        }
        int[] targets = new int[caseCount(offset) + 1];
        targets[0] = defaultTarget(offset);
        for (int i = 1; i < targets.length; i++) {
            targets[i] = caseTarget(offset, i - 1);
        }
        return targets;
    }

    private boolean isTableSwitch(int offset) {
        return u1(offset) == Opcodes.TABLESWITCH;
    }

    /** Where the operands of the switch at this offset start: they are padded to a multiple of four. */
    public static int switchOperands(int offset) {
        return (offset + 4) & ~3;
    }

    /** The source line of an instruction, or -1. */
    public int lineAt(int offset) {
        LineTable table = lines;
        if (table == null) {
            table = new LineTable(reader, attributes);
            lines = table;
        }
        return table.lineAt(offset);
    }

    /** The source name of the variable that a slot holds before the instruction at this offset. */
    public @Nullable String localName(int slot, int offset) {
        return localNames().find(slot, offset);
    }

    /** The table of local variables; empty if the class was compiled without it. */
    public List<Variable> variables() {
        return localNames().variables();
    }

    private LocalNames localNames() {
        LocalNames table = localNames;
        if (table == null) {
            table = new LocalNames(reader, pool, attributes);
            localNames = table;
        }
        return table;
    }

    /** A copy of the body of the StackMapTable attribute (JVMS 4.7.4); empty if there is none. */
    public byte[] stackMapTable() {
        int body = attributes.find("StackMapTable");
        return body == Attributes.ABSENT ? new byte[0] : reader.readBytes(body, attributes.length(body));
    }
}
