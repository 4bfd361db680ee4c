package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.stackcode.StackInstruction.CallSite;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Jump;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.OnClass;
import dev.unstack.translator.stackcode.StackInstruction.OnField;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;
import dev.unstack.translator.stackcode.StackInstruction.Plain;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import dev.unstack.translator.stackcode.StackInstruction.Switch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;

/** A method's bytecode as it stands in the class file. An instruction is read only when it is asked for. */
public final class ClassFileCode implements StackCode {
    /** The element types of {@code newarray}, by their code less {@code T_BOOLEAN}. */
    private static final String PRIMITIVE_ELEMENTS = "ZCFDBSIJ";

    private final MethodInfo method;
    private final Bytecode bytecode;
    private final List<Handler> handlers;

    /** Of each instruction, and then of the end. */
    private final int[] offsets;

    /** Reads a verified method that has code. */
    public ClassFileCode(MethodInfo method) {
        this.method = method;
        bytecode = method.requireCode();
        offsets = new int[bytecode.instructionCount() + 1];
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = bytecode.next(offsets[index - 1]);
        }
        List<Handler> table = new ArrayList<>();
        for (Bytecode.Handler entry : bytecode.handlers()) {
            table.add(new Handler(
                    indexAt(entry.start()), indexAt(entry.end()), indexAt(entry.target()), entry.catchType(), method));
        }
        handlers = List.copyOf(table);
    }

    /** {@return the program counter at an instruction} */
    public int offset(int index) {
        return offsets[index];
    }

    private int indexAt(int offset) {
        return Arrays.binarySearch(offsets, offset);
    }

    @Override
    public MethodInfo method() {
        return method;
    }

    @Override
    public int maxLocals() {
        return bytecode.maxLocals();
    }

    @Override
    public int maxStack() {
        return bytecode.maxStack();
    }

    @Override
    public int size() {
        return offsets.length - 1;
    }

    @Override
    public List<Handler> handlers() {
        return handlers;
    }

    @Override
    public Source source(int index) {
        return new Source(method, offsets[index], bytecode.lineAt(offsets[index]), null);
    }

    @Override
    public int opcode(int index) {
        int operation = bytecode.operation(offsets[index]);
        return operation >= ICONST_M1 && operation <= SIPUSH ? LDC : operation;
    }

    @Override
    public List<Integer> targets(int index) {
        int offset = offsets[index];
        int opcode = bytecode.u1(offset);
        if (!RawOpcodes.isSwitch(opcode)) {
            return RawOpcodes.isBranch(opcode) ? List.of(indexAt(bytecode.branchTarget(offset))) : List.of();
        }
        List<Integer> targets = new ArrayList<>();
        for (int i = 0; i < bytecode.caseCount(offset); i++) {
            targets.add(indexAt(bytecode.caseTarget(offset, i)));
        }
        targets.add(indexAt(bytecode.defaultTarget(offset)));
        return targets;
    }

    @Override
    public StackInstruction instruction(int index) {
        int offset = offsets[index];
        int opcode = opcode(index);
        return switch (opcode) {
            case LDC -> new Push(constantAt(offset));
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET ->
                new Local(opcode, bytecode.localSlot(offset));
            case IINC -> new Increment(bytecode.localSlot(offset), bytecode.increment(offset));
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD ->
                new OnField(opcode, pool().fieldRef(bytecode.poolIndex(offset)));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                new OnMethod(opcode, pool().methodRef(bytecode.poolIndex(offset)));
            case INVOKEDYNAMIC -> new CallSite(pool().dynamicRef(bytecode.poolIndex(offset)));
            case NEW, CHECKCAST, INSTANCEOF -> new OnClass(opcode, classAt(offset));
            case NEWARRAY ->
                new NewArray(opcode, "[" + PRIMITIVE_ELEMENTS.charAt(bytecode.u1(offset + 1) - T_BOOLEAN), 1);
            case ANEWARRAY ->
                new NewArray(opcode, "[" + Type.getObjectType(classAt(offset)).getDescriptor(), 1);
            case MULTIANEWARRAY -> new NewArray(opcode, classAt(offset), bytecode.u1(offset + 3));
            case TABLESWITCH, LOOKUPSWITCH -> new Switch(opcode, keysAt(offset), targets(index));
            default ->
                RawOpcodes.isBranch(opcode)
                        ? new Jump(opcode, indexAt(bytecode.branchTarget(offset)))
                        : new Plain(opcode);
        };
    }

    /** {@return the constant that one of the opcodes from {@code iconst_m1} to {@code dconst_1} pushes} */
    static Constant impliedBy(int opcode) {
        if (opcode < LCONST_0) {
            return new Constant.OfInt(opcode - ICONST_0);
        } else if (opcode < FCONST_0) {
            return new Constant.OfLong(opcode == LCONST_0 ? 0 : 1);
        }
        return opcode < DCONST_0
                ? new Constant.OfFloat((float) (opcode - FCONST_0))
                : new Constant.OfDouble(opcode - DCONST_0);
    }

    private Constant constantAt(int offset) {
        int operation = bytecode.operation(offset);
        return switch (operation) {
            case BIPUSH -> new Constant.OfInt(bytecode.s1(offset + 1));
            case SIPUSH -> new Constant.OfInt(bytecode.s2(offset + 1));
            case LDC -> pool().constant(bytecode.poolIndex(offset));
            default -> impliedBy(operation);
        };
    }

    private List<Integer> keysAt(int offset) {
        List<Integer> keys = new ArrayList<>();
        for (int i = 0; i < bytecode.caseCount(offset); i++) {
            keys.add(bytecode.caseKey(offset, i));
        }
        return keys;
    }

    private String classAt(int offset) {
        return pool().className(bytecode.poolIndex(offset));
    }

    private ConstantPool pool() {
        return method.owner().pool();
    }
}
