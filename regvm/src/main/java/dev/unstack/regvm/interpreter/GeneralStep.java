package dev.unstack.regvm.interpreter;

import dev.unstack.regvm.execute.Allocation;
import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Deals with an instruction that the loop has handed over: one not yet quickened, or one with no quick form. */
final class GeneralStep extends Step {
    GeneralStep(Frame frame) {
        super(frame);
    }

    Signal run() throws Throwable {
        return switch (instruction.opcode()) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> new FieldStep(frame).run();
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                new CallStep(frame).call();
            case IF_SELECTS, IF_NOT_SELECTS -> new CallStep(frame).guard();
            case LDC -> loadConstant(instruction.symbol().constant());
            case INITIALISE -> initialise();
            case NEW -> allocate();
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> allocateArray();
            case CHECKCAST, INSTANCEOF -> testType();
            case FREM -> yieldBits(Arithmetic.frem(bits(0), bits(1)));
            case DREM -> yieldBits(Arithmetic.drem(bits(0), bits(1)));
            case MONITORENTER -> useMonitor(Quick.LOCK, Signal.LOCK);
            case MONITOREXIT -> useMonitor(Quick.UNLOCK, Signal.UNLOCK);
            case THROW -> frame.stack.signal(Signal.THROW, nonNull(0));
            default -> quicken();
        };
    }

    void explainFailure() {
        switch (instruction.opcode()) {
            case IDIV, IREM, LDIV, LREM -> Faults.checkDivisor(bits(1));
            case AASTORE -> Faults.checkElement(frame, reference(0), (int) bits(1), reference(2));
            case IALOAD,
                    LALOAD,
                    FALOAD,
                    DALOAD,
                    AALOAD,
                    BALOAD,
                    CALOAD,
                    SALOAD,
                    IASTORE,
                    LASTORE,
                    FASTORE,
                    DASTORE,
                    BASTORE,
                    CASTORE,
                    SASTORE -> Faults.checkElement(frame, reference(0), (int) bits(1), null);
            case MONITORENTER,
                    MONITOREXIT,
                    ARRAYLENGTH,
                    NULL_CHECK,
                    GETFIELD,
                    PUTFIELD,
                    INVOKEVIRTUAL,
                    INVOKESPECIAL,
                    INVOKEINTERFACE -> nonNull(0);
            case NEWARRAY, ANEWARRAY -> Faults.checkLength((int) bits(0));
            case CHECKCAST -> Faults.checkCast(reference(0), op.type);
            default -> {}
        }
    }

    /** Leaves the frame where it is, for the loop to run the quick form. */
    private Signal quicken() {
        // What is sure to fail, such as an access to the constant null, has no quick form.
        explainFailure();
        Operand[] operands = instruction.operands().toArray(new Operand[0]);
        Opcode opcode = instruction.opcode();
        if (opcode.category() == Category.MEMORY && opcode != Opcode.NULL_CHECK && Operands.isConstant(operands[0])) {
            var fault = new IllegalStateException(opcode.mnemonic() + " of a string in " + code.method);
            throw frame.stack.vm().process().stop(Exit.Ending.FAILED, fault);
        }
        boolean computes = opcode.category() == Category.ARITHMETIC || opcode.isConditional();
        synchronized (code) {
            if (claim()) {
                boolean isKnown = computes
                        && Operands.isConstant(operands[0])
                        && Operands.isConstant(operands[operands.length - 1]);
                code.quicken(op, isKnown ? fold(operands) : new Quickener(op, instruction, operands).fillIn());
            }
        }
        return Signal.NEXT;
    }

    /** With only constants for operands, the outcome is always the same. The loop works it out once, on a twin. */
    @SuppressWarnings("NullAway") // a slot may hold null
    private int fold(Operand[] operands) {
        int spare = code.spareSlot();
        if (operands[0].type() == ValueType.REFERENCE) {
            frame.references[spare] = reference(0);
        } else {
            frame.primitives[spare] = bits(0);
        }
        operands[0] = new Operand.Register(spare, operands[0].type(), null);
        var twin = new Operation(code, op.index);
        var taken = new Operation(code, op.index);
        twin.a = spare;
        twin.target = taken;
        twin.next = new Operation(code, op.index);
        twin.opcode = new Quickener(twin, instruction, operands).fillIn();
        frame.at = twin;
        Signal signal = RegisterEngine.runLoop(frame.stack);
        Operation reached = frame.at;
        frame.at = op;
        if (signal == Signal.FAILED) {
            throw new StackOverflowError();
        } else if (instruction.opcode().isConditional()) {
            op.target = reached == taken ? op.target : op.next;
            return Quick.JUMP;
        }
        Operands.setLast(op, frame.primitives[spare]);
        return Quick.MOVE;
    }

    private Signal useMonitor(int quick, Signal signal) {
        synchronized (code) {
            if (register(0) != Operands.NO_REGISTER && claim()) {
                op.b = register(0);
                code.quicken(op, quick);
            }
        }
        return frame.stack.signal(signal, nonNull(0));
    }

    private Signal loadConstant(Constant constant) {
        if (ValueType.of(constant.type().charAt(0)) == ValueType.REFERENCE) {
            return becomeConstant(pool().dynamic().resolve(constant));
        }
        long bits = pool().dynamic().resolveBits(constant);
        synchronized (code) {
            if (claim()) {
                Operands.setLast(op, bits);
                code.quicken(op, Quick.MOVE);
            }
        }
        return Signal.NEXT;
    }

    @SuppressWarnings("NullAway") // the constant may be null
    private Signal becomeConstant(@Nullable Object value) {
        synchronized (code) {
            if (claim()) {
                op.c = Operands.NO_REGISTER;
                op.object = value;
                code.quicken(op, Quick.MOVE_REFERENCE);
            }
        }
        return Signal.NEXT;
    }

    private Signal initialise() {
        RuntimePool pool = pool();
        Symbol symbol = instruction.symbol();
        RuntimeClass type;
        if (symbol instanceof Symbol.OfMethod) {
            type = Call.resolve(pool, symbol.method(), Opcodes.INVOKESTATIC)
                    .method()
                    .owner();
        } else if (symbol instanceof Symbol.OfField) {
            type = pool.resolveField(
                            symbol.field(),
                            Opcodes.GETSTATIC,
                            instruction.origin().method())
                    .owner();
        } else {
            type = RuntimeClass.of(pool.resolveClass(symbol.className()));
        }
        type.initialise();
        synchronized (code) {
            if (code.mayAssumeInitialised(type) && claim()) {
                op.target = op.next;
                code.quicken(op, Quick.JUMP);
            }
        }
        return goOn();
    }

    private Signal allocate() throws Throwable {
        RuntimeClass type = pool().resolveInstantiable(instruction.symbol().className());
        type.initialise();
        if (code.mayAssumeInitialised(type)) {
            synchronized (code) {
                if (claim()) {
                    op.type = type.type();
                    code.quicken(op, Quick.ALLOCATE);
                }
            }
        }
        return yieldReference(Allocation.newInstance(type));
    }

    private Signal allocateArray() {
        Class<?> arrayClass = pool().resolveArrayClass(
                        instruction.symbol().className(), instruction.opcode() == Opcode.MULTIANEWARRAY);
        int[] lengths = new int[instruction.operandCount()];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = (int) bits(i);
        }
        if (instruction.opcode() != Opcode.MULTIANEWARRAY) {
            synchronized (code) {
                if (claim()) {
                    op.type = arrayClass.getComponentType();
                    Operands.setLast(op, instruction.operand(0));
                    code.quicken(op, Quick.ALLOCATE_ARRAY);
                }
            }
        }
        return yieldReference(Allocation.newArray(arrayClass, lengths));
    }

    /** As on HotSpot, null passes without the class being resolved. */
    private Signal testType() {
        boolean isCast = instruction.opcode() == Opcode.CHECKCAST;
        String name = instruction.symbol().className();
        Object value = reference(0);
        Class<?> type = value == null ? pool().knownClass(name) : pool().resolveClass(name);
        if (type == null) {
            return isCast ? yieldReference(null) : yieldBits(0);
        }
        synchronized (code) {
            if (register(0) != Operands.NO_REGISTER && claim()) {
                op.b = register(0);
                op.type = type;
                code.quicken(op, isCast ? Quick.CHECK_CAST : Quick.INSTANCE_OF);
            }
        }
        if (isCast) {
            Faults.checkCast(value, type);
            return yieldReference(value);
        }
        return yieldBits(type.isInstance(value) ? 1 : 0);
    }
}
