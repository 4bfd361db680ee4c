package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.TypeFault.require;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.TABLESWITCH;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;
import static org.objectweb.asm.Opcodes.T_LONG;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_7;
import static org.objectweb.asm.Opcodes.V1_8;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.Descriptors;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;

/** The constraints on code that need no types (JVMS 4.9.1). They hold for unreachable instructions too. */
final class StaticConstraints {
    private final Bytecode code;
    private final ConstantPool pool;
    private final int version;
    private final boolean[] startsInstruction;

    StaticConstraints(MethodInfo method) {
        this.code = method.requireCode();
        this.pool = method.owner().pool();
        this.version = method.owner().majorVersion();
        this.startsInstruction = new boolean[code.length()];
    }

    boolean startsInstruction(int offset) {
        return offset >= 0 && offset < code.length() && startsInstruction[offset];
    }

    boolean isBoundary(int offset) {
        return offset == code.length() || startsInstruction(offset);
    }

    /** Checks that a whole instruction starts here, and gives the offset past it. */
    int decode(int offset) {
        int opcode = code.u1(offset);
        require(opcode < RawOpcodes.COUNT, "Bad instruction");
        if (opcode == RawOpcodes.WIDE) {
            requireWithinCode(offset + 2L);
            require(usesLocal(code.u1(offset + 1)), "Bad wide instruction");
        } else if (RawOpcodes.isSwitch(opcode)) {
            checkSwitchSize(offset, opcode == TABLESWITCH);
        }
        requireWithinCode(code.next(offset));
        startsInstruction[offset] = true;
        return code.next(offset);
    }

    private void checkSwitchSize(int offset, boolean isTable) {
        int operands = Bytecode.switchOperands(offset);
        requireWithinCode(operands + (isTable ? 12L : 8L));
        long cases = isTable ? 1L + code.s4(operands + 8) - code.s4(operands + 4) : code.s4(operands + 4);
        require(cases >= (isTable ? 1 : 0), "Bad number of cases in switch");
        requireWithinCode(operands + cases * (isTable ? 4 : 8));
    }

    private void requireWithinCode(long end) {
        require(end <= code.length(), "Instruction runs past the end of the code");
    }

    private static boolean usesLocal(int operation) {
        return (operation >= ILOAD && operation <= ALOAD)
                || (operation >= ISTORE && operation <= ASTORE)
                || operation == IINC
                || operation == RET;
    }

    /** Needs all instructions to have been decoded. */
    void checkHandlers() {
        for (Bytecode.Handler handler : code.handlers()) {
            if (!startsInstruction(handler.start())
                    || !isBoundary(handler.end())
                    || !startsInstruction(handler.target())) {
                throw TypeFault.format("Illegal exception table: an offset is inside an instruction");
            }
        }
    }

    /** Needs all instructions to have been decoded. */
    void checkOperands(int offset) {
        int operation = code.operation(offset);
        switch (operation) {
            case LLOAD, DLOAD, LSTORE, DSTORE -> checkLocal(code.localSlot(offset) + 1);
            case ILOAD, FLOAD, ALOAD, ISTORE, FSTORE, ASTORE, IINC, RET -> checkLocal(code.localSlot(offset));
            case LDC -> checkConstant(offset);
            case TABLESWITCH, LOOKUPSWITCH -> checkSwitch(offset);
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> checkField(offset, operation);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                checkCall(offset, operation);
            case NEW -> require(dimensionsOfClass(offset) == 0, "Illegal new instruction: the class is an array");
            case CHECKCAST, INSTANCEOF -> requireTag(offset, ConstantPool.CLASS);
            case ANEWARRAY ->
                require(dimensionsOfClass(offset) < Descriptors.MAX_DIMENSIONS, "Array with too many dimensions");
            case NEWARRAY ->
                require(
                        code.u1(offset + 1) >= T_BOOLEAN && code.u1(offset + 1) <= T_LONG,
                        "Illegal primitive array type");
            case MULTIANEWARRAY ->
                require(
                        code.u1(offset + 3) >= 1 && code.u1(offset + 3) <= dimensionsOfClass(offset),
                        "Illegal dimension in multianewarray instruction");
            default -> {
                if (RawOpcodes.isBranch(operation)) {
                    checkTarget(code.branchTarget(offset));
                }
            }
        }
    }

    private void checkLocal(int slot) {
        if (slot >= code.maxLocals()) {
            throw TypeFault.mismatch("Illegal local variable number", "less than " + code.maxLocals(), slot);
        }
    }

    private void checkTarget(int target) {
        if (!startsInstruction(target)) {
            throw new TypeFault("Illegal target of jump or branch: no instruction starts at " + target);
        }
    }

    private void checkSwitch(int offset) {
        for (int padding = offset + 1; version < V1_7 && padding < Bytecode.switchOperands(offset); padding++) {
            require(code.u1(padding) == 0, "Nonzero padding byte in switch");
        }
        checkTarget(code.defaultTarget(offset));
        for (int i = 0; i < code.caseCount(offset); i++) {
            require(i == 0 || code.caseKey(offset, i - 1) < code.caseKey(offset, i), "Unsorted keys in lookupswitch");
            checkTarget(code.caseTarget(offset, i));
        }
    }

    private void checkConstant(int offset) {
        int index = code.poolIndex(offset);
        require(
                pool.isLoadable(index) && (pool.tag(index) != ConstantPool.CLASS || version >= V1_5),
                "Invalid type in ldc");
        boolean isWide = Descriptors.slots(pool.typeOfConstant(index).charAt(0)) == 2;
        require(isWide == (code.u1(offset) == RawOpcodes.LDC2_W), "Invalid size of constant in ldc");
    }

    private void checkField(int offset, int operation) {
        requireTag(offset, ConstantPool.FIELD_REF);
        boolean onArray = pool.fieldRef(code.poolIndex(offset)).owner().startsWith("[");
        require(
                !onArray || operation == GETSTATIC || operation == PUTSTATIC,
                "Expecting reference to class, not array");
    }

    private void checkCall(int offset, int operation) {
        int index = code.poolIndex(offset);
        boolean mayNameInterface = operation != INVOKEVIRTUAL && version >= V1_8;
        if (operation == INVOKEDYNAMIC) {
            requireTag(offset, ConstantPool.INVOKE_DYNAMIC);
            require(code.u2(offset + 3) == 0, "Third and fourth operand bytes of invokedynamic must be zero");
        } else if (operation == INVOKEINTERFACE) {
            requireTag(offset, ConstantPool.INTERFACE_METHOD_REF);
            int slots = Descriptors.parameterSlots(pool.descriptor(index)) + 1;
            require(code.u1(offset + 3) == slots, "Inconsistent args count operand in invokeinterface");
            require(code.u1(offset + 4) == 0, "Fourth operand byte of invokeinterface must be zero");
        } else if (!mayNameInterface || pool.tag(index) != ConstantPool.INTERFACE_METHOD_REF) {
            requireTag(offset, ConstantPool.METHOD_REF);
        }
        String name = pool.name(index);
        require(
                name.charAt(0) != '<' || (operation == INVOKESPECIAL && name.equals(MethodInfo.CONSTRUCTOR)),
                "Illegal call to internal method");
    }

    private int dimensionsOfClass(int offset) {
        requireTag(offset, ConstantPool.CLASS);
        return Descriptors.dimensions(pool.className(code.poolIndex(offset)), 0);
    }

    private void requireTag(int offset, int tag) {
        int index = code.poolIndex(offset);
        if (pool.tag(index) != tag) {
            throw TypeFault.mismatch("Illegal type at constant pool entry " + index, "tag " + tag, pool.tag(index));
        }
    }
}
