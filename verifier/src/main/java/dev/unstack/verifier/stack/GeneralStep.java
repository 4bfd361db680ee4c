package dev.unstack.verifier.stack;

import static dev.unstack.translator.stackcode.StackOpcodes.*;
import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Allocation;
import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.CallGuard;
import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.stackcode.StackInstruction.Guard;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.OnClass;
import dev.unstack.translator.stackcode.StackInstruction.OnField;
import dev.unstack.translator.stackcode.StackInstruction.OnMethod;

/** Deals with an instruction that the loop has handed over: one not yet quickened, or one with no quick form. */
final class GeneralStep extends Step {
    GeneralStep(Frame frame) {
        super(frame);
    }

    Signal run() throws Throwable {
        return switch (opcode) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> new FieldStep(frame).run();
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                new CallStep(frame).run();
            case IF_SELECTS, IF_NOT_SELECTS -> linkGuard((Guard) instruction);
            case LDC, ACONST_NULL -> new ConstantStep(frame).run();
            case INITIALISE -> initialise();
            case NEW -> allocate();
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> allocateArray((NewArray) instruction);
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
            case ARRAYLENGTH, GETFIELD, MONITORENTER, MONITOREXIT, NULL_CHECK -> nonNull(1);
            case PUTFIELD -> nonNull(1 + op.a);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE -> nonNull(op.c);
            case NEWARRAY, ANEWARRAY -> Faults.checkLength((int) bits(1));
            case CHECKCAST -> Faults.checkCast(reference(1), op.type);
            default -> {}
        }
    }

    private String className() {
        return ((OnClass) instruction).className();
    }

    /** Leaves the frame where it is, for the loop to run the quick form. */
    private Signal decode() {
        synchronized (code) {
            if (isGeneral()) {
                code.quicken(op, new Decoder(op, instruction).fillIn());
            }
        }
        return Signal.NEXT;
    }

    private Signal linkGuard(Guard guard) {
        var linked = new CallGuard(code, pool(), guard.method(), guard.selected(), reference(1));
        synchronized (code) {
            if (isGeneral()) {
                linked.fillIn(op, opcode == IF_NOT_SELECTS);
                code.quicken(op, linked.canHold() ? Quick.IF_SELECTS : Quick.IF_NULL);
            }
        }
        return Signal.NEXT;
    }

    private Signal initialise() {
        RuntimeClass type;
        if (instruction instanceof OnMethod call) {
            type = Call.resolve(pool(), call.method(), INVOKESTATIC).method().owner();
        } else if (instruction instanceof OnField access) {
            type = pool().resolveField(access.field(), GETSTATIC, source().method())
                    .owner();
        } else {
            type = RuntimeClass.of(pool().resolveClass(className()));
        }
        type.initialise();
        synchronized (code) {
            if (isGeneral() && code.mayAssumeInitialised(type)) {
                op.target = op.next;
                code.quicken(op, Quick.JUMP);
            }
        }
        return goOn(frame.stackPointer);
    }

    private Signal allocate() throws Throwable {
        RuntimeClass type = pool().resolveInstantiable(className());
        type.initialise();
        if (code.mayAssumeInitialised(type)) {
            quicken(Quick.ALLOCATE, type.type());
        }
        return replaceWithReference(0, Allocation.newInstance(type));
    }

    private Signal allocateArray(NewArray array) {
        int dimensions = array.dimensions();
        Class<?> arrayClass = pool().resolveArrayClass(array.descriptor(), opcode == MULTIANEWARRAY);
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
        frame.at = (Operation) frame.references[((Local) instruction).slot()];
        return Signal.NEXT;
    }
}
