package dev.unstack.verifier.stack;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.CALOAD;
import static org.objectweb.asm.Opcodes.CASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.FALOAD;
import static org.objectweb.asm.Opcodes.FASTORE;
import static org.objectweb.asm.Opcodes.FREM;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.unstack.regvm.execute.Allocation;
import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.classfile.Constant;
import org.objectweb.asm.Type;

/** Deals with a bytecode that the loop has handed over: one not yet quickened, or one with no quick form. */
final class GeneralStep extends Step {
    /** The element types of {@code newarray}, by their code less {@code T_BOOLEAN}. */
    private static final String PRIMITIVE_ELEMENTS = "ZCFDBSIJ";

    GeneralStep(Frame frame) {
        super(frame);
    }

    Signal run() throws Throwable {
        return switch (opcode) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> new FieldStep(frame).run();
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                new CallStep(frame).run();
            case LDC -> loadConstant(symbols().constant(poolIndex()));
            case NEW -> allocate();
            case NEWARRAY ->
                allocateArray("[" + PRIMITIVE_ELEMENTS.charAt(code.bytecode().u1(offset + 1) - T_BOOLEAN), 1);
            case ANEWARRAY ->
                allocateArray("[" + Type.getObjectType(className()).getDescriptor(), 1);
            case MULTIANEWARRAY -> allocateArray(className(), code.bytecode().u1(offset + 3));
            case CHECKCAST, INSTANCEOF -> testType();
            case FREM -> goOn(StackArithmetic.frem(frame.primitives, frame.stackPointer));
            case DREM -> goOn(StackArithmetic.drem(frame.primitives, frame.stackPointer));
            case ATHROW -> throwTop();
            case JSR -> jumpToSubroutine();
            case RET -> returnFromSubroutine();
            default -> decode();
        };
    }

    void explainFailure() {
        switch (opcode) {
            case IDIV, IREM -> Faults.checkDivisor(bits(1));
            case LDIV, LREM -> Faults.checkDivisor(bits(2));
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD ->
                Faults.checkElement(frame, reference(2), (int) bits(1), null);
            case IASTORE, FASTORE, BASTORE, CASTORE, SASTORE ->
                Faults.checkElement(frame, reference(3), (int) bits(2), null);
            case LASTORE, DASTORE -> Faults.checkElement(frame, reference(4), (int) bits(3), null);
            case AASTORE -> Faults.checkElement(frame, reference(3), (int) bits(2), reference(1));
            case ARRAYLENGTH, GETFIELD, MONITORENTER, MONITOREXIT -> nonNull(1);
            case PUTFIELD -> nonNull(1 + op.a);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> nonNull(op.c);
            case NEWARRAY, ANEWARRAY -> Faults.checkLength((int) bits(1));
            case CHECKCAST -> Faults.checkCast(reference(1), op.type);
            default -> {}
        }
    }

    private String className() {
        return symbols().className(poolIndex());
    }

    /** Leaves the frame where it is, for the loop to run the quick form. */
    private Signal decode() {
        synchronized (code) {
            if (isGeneral()) {
                code.quicken(op, new Decoder(op, code.bytecode(), offset).fillIn());
            }
        }
        return Signal.NEXT;
    }

    @SuppressWarnings("NullAway") // a dynamic constant may be null
    private Signal loadConstant(Constant constant) {
        Type type = Type.getType(constant.type());
        boolean isReference = type.getSort() >= Type.ARRAY;
        Object value = isReference ? pool().dynamic().resolve(constant) : null;
        long bits = isReference ? 0 : pool().dynamic().resolveBits(constant);
        synchronized (code) {
            if (isGeneral()) {
                op.object = value;
                int push = new Decoder(op, code.bytecode(), offset).constant(bits, type.getSize());
                code.quicken(op, isReference ? Quick.ACONST : push);
            }
        }
        return Signal.NEXT;
    }

    private Signal allocate() throws Throwable {
        RuntimeClass type = pool().resolveInstantiable(className());
        type.initialise();
        if (code.mayAssumeInitialised(type) && Allocation.isPlain(type)) {
            quicken(Quick.ALLOCATE, type.type());
        }
        return replaceWithReference(0, Allocation.newInstance(type));
    }

    private Signal allocateArray(String descriptor, int dimensions) {
        Class<?> arrayClass = pool().resolveArrayClass(descriptor, opcode == MULTIANEWARRAY);
        int[] lengths = new int[dimensions];
        for (int i = 0; i < dimensions; i++) {
            lengths[i] = (int) bits(dimensions - i);
        }
        if (opcode != MULTIANEWARRAY) {
            quicken(Quick.ALLOCATE_ARRAY, arrayClass.getComponentType());
        }
        return replaceWithReference(dimensions, Allocation.newArray(arrayClass, lengths));
    }

    /** As on HotSpot, null passes without the class being resolved. */
    private Signal testType() {
        Class<?> type = reference(1) == null ? pool().knownClass(className()) : pool().resolveClass(className());
        if (type == null) {
            return opcode == CHECKCAST ? goOn(frame.stackPointer) : replaceWithBits(1, 0, 1);
        }
        quicken(opcode == CHECKCAST ? Quick.CHECKCAST : Quick.INSTANCE_OF, type);
        return Signal.NEXT;
    }

    private void quicken(int quick, Class<?> type) {
        synchronized (code) {
            if (isGeneral()) {
                op.type = type;
                code.quicken(op, quick);
            }
        }
    }

    private Signal throwTop() {
        Object subject = nonNull(1);
        frame.stackPointer--;
        return frame.stack.signal(Signal.THROW, subject);
    }

    /** A return address is a reference, since {@code astore} stores it: the operation to go on with. */
    private Signal jumpToSubroutine() {
        replaceWithReference(0, op.next);
        frame.at = op.target;
        return Signal.NEXT;
    }

    private Signal returnFromSubroutine() {
        frame.at = (Operation) frame.references[code.bytecode().localSlot(offset)];
        return Signal.NEXT;
    }
}
