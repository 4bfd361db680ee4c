package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Arithmetic.*;
import static dev.unstack.regvm.interpreter.Branches.*;
import static dev.unstack.regvm.interpreter.Memory.*;
import static dev.unstack.regvm.interpreter.Quick.*;

import dev.unstack.regvm.execute.Argument;
import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Checks;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.execute.Slots;

/**
 * The register machine's dispatch loop. {@code p} and {@code r} are the primitive and reference registers.
 *
 * <p>An operation that fails throws whatever Java throws, before it has changed anything, and {@link GeneralStep} then
 * finds the exception that the guest is due. So the checks here cost no more than HotSpot's own.
 *
 * <p>Each opcode has one case here, and a line in {@code opcodes.txt}. From those the build writes the constants of
 * {@link Quick}, and the copy of this loop that the engine runs, which has a case for each superinstruction too.
 */
final class RegisterLoop {
    private RegisterLoop() {}

    static Signal run(CallStack stack) {
        Signal signal;
        do {
            Frame frame = stack.top;
            signal = dispatch(frame, frame.at, frame.primitives, frame.references);
            if (signal == Signal.GENERAL) {
                signal = runOutOfLine(stack.top);
            }
        } while (signal == Signal.NEXT);
        return signal;
    }

    /** The quick operations that need a call. One call in the loop would make HotSpot keep its variables in memory. */
    private static Signal runOutOfLine(Frame frame) {
        Operation op = frame.at;
        try {
            switch (op.opcode) {
                case ALLOCATE -> frame.at = allocate(op, frame.references);
                case ALLOCATE_ARRAY -> frame.at = allocateArray(op, frame.primitives, frame.references);
                case GET_VOLATILE -> frame.at = getVolatile(op, frame.primitives, frame.references);
                case PUT_VOLATILE -> frame.at = putVolatile(op, frame.primitives, frame.references);
                case JUMP_BY_SEARCH -> frame.at = jumpBySearch(op, frame.primitives);
                case LOCK -> {
                    return frame.stack.signal(Signal.LOCK, instance(op, frame.references));
                }
                case UNLOCK -> {
                    return frame.stack.signal(Signal.UNLOCK, instance(op, frame.references));
                }
                default -> {
                    return Signal.GENERAL;
                }
            }
            return Signal.NEXT;
        } catch (Throwable failure) {
            return frame.stack.signal(Signal.FAILED, failure);
        }
    }

    @SuppressWarnings({"checkstyle:MethodLength", "NullAway"})
    private static Signal dispatch(Frame frame, Operation op, long[] p, Object[] r) {
        // Once it knows that these are never null, HotSpot tests none of them again, and keeps none compressed.
        Checks.nonNull(frame);
        Checks.nonNull(p);
        Checks.nonNull(r);
        Signal signal;
        try {
            running:
            for (Checks.nonNull(op); ; Checks.nonNull(op)) {
                int opcode = op.opcode;
                switch (opcode) {
                    case MOVE -> op = move(op.fetch(), p);
                    case IADD -> op = iadd(op.fetch(), p);
                    case ISUB -> op = isub(op.fetch(), p);
                    case IMUL -> op = imul(op.fetch(), p);
                    case IDIV -> op = idiv(op.fetch(), p);
                    case IREM -> op = irem(op.fetch(), p);
                    case ISHL -> op = ishl(op.fetch(), p);
                    case ISHR -> op = ishr(op.fetch(), p);
                    case IUSHR -> op = iushr(op.fetch(), p);
                    case AND -> op = and(op.fetch(), p);
                    case OR -> op = or(op.fetch(), p);
                    case XOR -> op = xor(op.fetch(), p);
                    case LADD -> op = ladd(op.fetch(), p);
                    case LSUB -> op = lsub(op.fetch(), p);
                    case LMUL -> op = lmul(op.fetch(), p);
                    case LDIV -> op = ldiv(op.fetch(), p);
                    case LREM -> op = lrem(op.fetch(), p);
                    case LSHL -> op = lshl(op.fetch(), p);
                    case LSHR -> op = lshr(op.fetch(), p);
                    case LUSHR -> op = lushr(op.fetch(), p);
                    case FADD -> op = fadd(op.fetch(), p);
                    case FSUB -> op = fsub(op.fetch(), p);
                    case FMUL -> op = fmul(op.fetch(), p);
                    case FDIV -> op = fdiv(op.fetch(), p);
                    case DADD -> op = dadd(op.fetch(), p);
                    case DSUB -> op = dsub(op.fetch(), p);
                    case DMUL -> op = dmul(op.fetch(), p);
                    case DDIV -> op = ddiv(op.fetch(), p);
                    case L2F -> op = l2f(op.fetch(), p);
                    case L2D -> op = l2d(op.fetch(), p);
                    case F2D -> op = f2d(op.fetch(), p);
                    case D2F -> op = d2f(op.fetch(), p);
                    case F2I -> op = f2i(op.fetch(), p);
                    case F2L -> op = f2l(op.fetch(), p);
                    case D2I -> op = d2i(op.fetch(), p);
                    case D2L -> op = d2l(op.fetch(), p);
                    case NARROW -> op = narrow(op.fetch(), p);
                    case LCMP -> op = lcmp(op.fetch(), p);
                    case FCMP -> op = fcmp(op.fetch(), p);
                    case DCMP -> op = dcmp(op.fetch(), p);
                    case MOVE_REFERENCE -> op = moveReference(op.fetch(), r);
                    case GET_REFERENCE -> op = getReference(op.fetch(), r);
                    case GET_INT -> op = getInt(op.fetch(), p, r);
                    case GET_LONG -> op = getLong(op.fetch(), p, r);
                    case GET_BYTE -> op = getByte(op.fetch(), p, r);
                    case GET_SHORT -> op = getShort(op.fetch(), p, r);
                    case GET_STATIC_REFERENCE -> op = getStaticReference(op.fetch(), r);
                    case GET_STATIC_INT -> op = getStaticInt(op.fetch(), p);
                    case GET_STATIC_LONG -> op = getStaticLong(op.fetch(), p);
                    case PUT_REFERENCE -> op = putReference(op.fetch(), r);
                    case PUT_INT -> op = putInt(op.fetch(), p, r);
                    case PUT_LONG -> op = putLong(op.fetch(), p, r);
                    case PUT_BYTE -> op = putByte(op.fetch(), p, r);
                    case PUT_SHORT -> op = putShort(op.fetch(), p, r);
                    case IALOAD -> op = iaload(op.fetch(), p, r);
                    case LALOAD -> op = laload(op.fetch(), p, r);
                    case FALOAD -> op = faload(op.fetch(), p, r);
                    case DALOAD -> op = daload(op.fetch(), p, r);
                    case AALOAD -> op = aaload(op.fetch(), p, r);
                    case BALOAD -> op = baload(op.fetch(), p, r);
                    case CALOAD -> op = caload(op.fetch(), p, r);
                    case SALOAD -> op = saload(op.fetch(), p, r);
                    case IASTORE -> op = iastore(op.fetch(), p, r);
                    case LASTORE -> op = lastore(op.fetch(), p, r);
                    case FASTORE -> op = fastore(op.fetch(), p, r);
                    case DASTORE -> op = dastore(op.fetch(), p, r);
                    case AASTORE -> op = aastore(op.fetch(), p, r);
                    case BASTORE -> op = bastore(op.fetch(), p, r);
                    case CASTORE -> op = castore(op.fetch(), p, r);
                    case SASTORE -> op = sastore(op.fetch(), p, r);
                    case ARRAY_LENGTH -> op = arrayLength(op.fetch(), p, r);
                    case CHECK_CAST -> op = checkCast(op.fetch(), r);
                    case INSTANCE_OF -> op = instanceOf(op.fetch(), p, r);
                    case NULL_CHECK -> op = nullCheck(op.fetch(), r);
                    case IF_EQUAL -> op = ifEqual(op.fetch(), p);
                    case IF_LESS -> op = ifLess(op.fetch(), p);
                    case IF_FLOAT_EQUAL -> op = ifFloatEqual(op.fetch(), p);
                    case IF_FLOAT_LESS -> op = ifFloatLess(op.fetch(), p);
                    case IF_FLOAT_AT_MOST -> op = ifFloatAtMost(op.fetch(), p);
                    case IF_DOUBLE_EQUAL -> op = ifDoubleEqual(op.fetch(), p);
                    case IF_DOUBLE_LESS -> op = ifDoubleLess(op.fetch(), p);
                    case IF_DOUBLE_AT_MOST -> op = ifDoubleAtMost(op.fetch(), p);
                    case IF_SAME -> op = ifSame(op.fetch(), r);
                    case IF_CONSTANT -> op = ifConstant(op.fetch(), r);
                    case IF_SELECTS -> op = ifSelects(op.fetch(), r);
                    case JUMP_BY_TABLE -> op = jumpByTable(op.fetch(), p);
                    case JUMP -> op = op.fetch().target;
                    case INVOKE_STATIC, INVOKE_BOUND, INVOKE_SELECTED, INVOKE_DELEGATE -> {
                        op.fetch();
                        Object receiver = opcode == INVOKE_STATIC ? null : instance(op, r);
                        Operation entry = op.target;
                        if (opcode == INVOKE_SELECTED && receiver.getClass() != op.type) {
                            entry = op.call.knownEntryFor(receiver);
                        } else if (opcode == INVOKE_DELEGATE) {
                            if (frame.pausesFor != null) {
                                entry = null;
                            } else if (op.call.isEmpty) {
                                op = op.next;
                                continue;
                            }
                        }
                        Frame callee = frame.callee;
                        if (!callee.isReadyFor(entry, op.c)) {
                            signal = Signal.GENERAL;
                            break running;
                        }
                        Slots.setReference(callee.references, 0, receiver);
                        Argument.pass(op.arguments, p, r, 0, callee);
                        if (entry == Operation.IN_HOST) {
                            signal = Signal.CALL_HOST;
                            break running;
                        }
                        frame.at = op;
                        frame = callee;
                        op = entry;
                        p = frame.primitives();
                        r = frame.references();
                    }
                    case RETURN_VOID -> {
                        op.fetch();
                        if (frame.signalsReturn) {
                            signal = Signal.RETURNED;
                            break running;
                        }
                        frame = frame.caller;
                        p = frame.primitives();
                        r = frame.references();
                        op = frame.at.next;
                    }
                    case RETURN_PRIMITIVE -> {
                        op.fetch();
                        long value = (Operands.last(op, p) << op.a >> op.a) & op.extra;
                        if (frame.signalsReturn) {
                            Slots.set(p, 0, value);
                            signal = Signal.RETURNED;
                            break running;
                        }
                        frame = frame.caller;
                        p = frame.primitives();
                        r = frame.references();
                        op = Operands.result(frame.at, p, value);
                    }
                    case RETURN_REFERENCE -> {
                        op.fetch();
                        Object value = Operands.lastReference(op, r);
                        if (frame.signalsReturn) {
                            Slots.setReference(r, 0, value);
                            signal = Signal.RETURNED;
                            break running;
                        }
                        frame = frame.caller;
                        p = frame.primitives();
                        r = frame.references();
                        op = Operands.referenceResult(frame.at, r, value);
                    }
                    case Operation.COUNT -> op = op.fetch().count(frame);
                    case Operation.COUNTDOWN -> {
                        op.fetch();
                        if (--op.c < 0) {
                            signal = Signal.HOOK;
                            break running;
                        }
                        op = op.next;
                    }
                    case Operation.CHARGE -> {
                        op.fetch();
                        frame.stack.steps -= op.c;
                        if (frame.stack.steps < 0) {
                            signal = Signal.HOOK;
                            break running;
                        }
                        op = op.next;
                    }
                    case Operation.HOOK -> {
                        signal = Signal.HOOK;
                        break running;
                    }
                    default -> {
                        signal = Signal.GENERAL;
                        break running;
                    }
                }
            }
        } catch (Throwable failure) {
            frame.stack.subject = failure;
            signal = Signal.FAILED;
        }
        return frame.leave(op, signal);
    }
}
