package dev.unstack.regvm.interpreter;

import static dev.unstack.regvm.interpreter.Arithmetic.*;
import static dev.unstack.regvm.interpreter.Branches.*;
import static dev.unstack.regvm.interpreter.Fusions.*;
import static dev.unstack.regvm.interpreter.Memory.*;
import static dev.unstack.regvm.interpreter.Quick.*;

import dev.unstack.regvm.runtime.Argument;
import dev.unstack.regvm.runtime.CallStack;
import dev.unstack.regvm.runtime.Frame;
import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Signal;
import dev.unstack.regvm.runtime.Slots;
import java.util.Objects;

/**
 * The register machine's dispatch loop. {@code p} and {@code r} are the primitive and reference registers.
 *
 * <p>An operation that fails throws whatever Java throws, before it has changed anything, and {@link GeneralStep} then
 * finds the exception that the guest is due. So the checks here cost no more than HotSpot's own.
 */
final class RegisterLoop {
    private RegisterLoop() {}

    @SuppressWarnings({"checkstyle:MethodLength", "NullAway"})
    static Signal run(CallStack stack) {
        Frame frame = stack.top;
        Operation op = frame.at;
        long[] p = frame.primitives;
        Object[] r = frame.references;
        try {
            while (true) {
                int opcode = op.opcode;
                switch (opcode) {
                    case MOVE -> op = move(op, p);
                    case IADD -> op = iadd(op, p);
                    case ISUB -> op = isub(op, p);
                    case IMUL -> op = imul(op, p);
                    case IDIV -> op = idiv(op, p);
                    case IREM -> op = irem(op, p);
                    case ISHL -> op = ishl(op, p);
                    case ISHR -> op = ishr(op, p);
                    case IUSHR -> op = iushr(op, p);
                    case AND -> op = and(op, p);
                    case OR -> op = or(op, p);
                    case XOR -> op = xor(op, p);
                    case LADD -> op = ladd(op, p);
                    case LSUB -> op = lsub(op, p);
                    case LMUL -> op = lmul(op, p);
                    case LDIV -> op = ldiv(op, p);
                    case LREM -> op = lrem(op, p);
                    case LSHL -> op = lshl(op, p);
                    case LSHR -> op = lshr(op, p);
                    case LUSHR -> op = lushr(op, p);
                    case FADD -> op = fadd(op, p);
                    case FSUB -> op = fsub(op, p);
                    case FMUL -> op = fmul(op, p);
                    case FDIV -> op = fdiv(op, p);
                    case DADD -> op = dadd(op, p);
                    case DSUB -> op = dsub(op, p);
                    case DMUL -> op = dmul(op, p);
                    case DDIV -> op = ddiv(op, p);
                    case L2F -> op = l2f(op, p);
                    case L2D -> op = l2d(op, p);
                    case F2D -> op = f2d(op, p);
                    case D2F -> op = d2f(op, p);
                    case F2I -> op = f2i(op, p);
                    case F2L -> op = f2l(op, p);
                    case D2I -> op = d2i(op, p);
                    case D2L -> op = d2l(op, p);
                    case NARROW -> op = narrow(op, p);
                    case LCMP -> op = lcmp(op, p);
                    case FCMP -> op = fcmp(op, p);
                    case DCMP -> op = dcmp(op, p);
                    case MOVE_REFERENCE -> op = moveReference(op, r);
                    case GET_REFERENCE -> op = getReference(op, r);
                    case GET_INT -> op = getInt(op, p, r);
                    case GET_LONG -> op = getLong(op, p, r);
                    case GET_BYTE -> op = getByte(op, p, r);
                    case GET_SHORT -> op = getShort(op, p, r);
                    case GET_STATIC_REFERENCE -> op = getStaticReference(op, r);
                    case GET_STATIC_INT -> op = getStaticInt(op, p);
                    case GET_STATIC_LONG -> op = getStaticLong(op, p);
                    case GET_VOLATILE -> op = getVolatile(op, p, r);
                    case PUT_REFERENCE -> op = putReference(op, r);
                    case PUT_INT -> op = putInt(op, p, r);
                    case PUT_LONG -> op = putLong(op, p, r);
                    case PUT_BYTE -> op = putByte(op, p, r);
                    case PUT_SHORT -> op = putShort(op, p, r);
                    case IALOAD -> op = iaload(op, p, r);
                    case LALOAD -> op = laload(op, p, r);
                    case FALOAD -> op = faload(op, p, r);
                    case DALOAD -> op = daload(op, p, r);
                    case AALOAD -> op = aaload(op, p, r);
                    case BALOAD -> op = baload(op, p, r);
                    case CALOAD -> op = caload(op, p, r);
                    case SALOAD -> op = saload(op, p, r);
                    case IASTORE -> op = iastore(op, p, r);
                    case LASTORE -> op = lastore(op, p, r);
                    case FASTORE -> op = fastore(op, p, r);
                    case DASTORE -> op = dastore(op, p, r);
                    case AASTORE -> op = aastore(op, p, r);
                    case BASTORE -> op = bastore(op, p, r);
                    case CASTORE -> op = castore(op, p, r);
                    case SASTORE -> op = sastore(op, p, r);
                    case ARRAY_LENGTH -> op = arrayLength(op, p, r);
                    case ALLOCATE -> op = allocate(op, r);
                    case ALLOCATE_ARRAY -> op = allocateArray(op, p, r);
                    case CHECK_CAST -> op = checkCast(op, r);
                    case INSTANCE_OF -> op = instanceOf(op, p, r);
                    case NULL_CHECK -> op = nullCheck(op, r);
                    case IF_EQUAL -> op = ifEqual(op, p);
                    case IF_LESS -> op = ifLess(op, p);
                    case IF_FLOAT_EQUAL -> op = ifFloatEqual(op, p);
                    case IF_FLOAT_LESS -> op = ifFloatLess(op, p);
                    case IF_FLOAT_AT_MOST -> op = ifFloatAtMost(op, p);
                    case IF_DOUBLE_EQUAL -> op = ifDoubleEqual(op, p);
                    case IF_DOUBLE_LESS -> op = ifDoubleLess(op, p);
                    case IF_DOUBLE_AT_MOST -> op = ifDoubleAtMost(op, p);
                    case IF_SAME -> op = ifSame(op, r);
                    case IF_CONSTANT -> op = ifConstant(op, r);
                    case IF_SELECTS -> op = ifSelects(op, r);
                    case JUMP_BY_TABLE -> op = jumpByTable(op, p);
                    case IADD_THEN_IF_LESS -> {
                        op = iadd(op, p);
                        op = ifLess(op, p);
                    }
                    case JUMP -> op = op.target;
                    case INVOKE_STATIC, INVOKE_BOUND, INVOKE_SELECTED, INVOKE_DELEGATE -> {
                        Object receiver = opcode == INVOKE_STATIC ? null : receiverOf(op, r);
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
                            return frame.stack.leave(frame, op, Signal.GENERAL);
                        }
                        Slots.setReference(callee.references, 0, receiver);
                        Argument.pass(op.arguments, p, r, 0, callee);
                        if (entry == Operation.IN_HOST) {
                            return frame.stack.leave(frame, op, Signal.CALL_HOST);
                        }
                        frame.at = op;
                        frame = callee;
                        op = entry;
                        p = frame.primitives;
                        r = frame.references;
                    }
                    case RETURN_VOID -> {
                        if (frame.signalsReturn) {
                            return frame.stack.leave(frame, op, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        op = frame.at.next;
                    }
                    case RETURN_PRIMITIVE -> {
                        long value = (Operands.last(op, p) << op.a >> op.a) & op.extra;
                        if (frame.signalsReturn) {
                            Slots.set(p, 0, value);
                            return frame.stack.leave(frame, op, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        op = Operands.result(frame.at, p, value);
                    }
                    case RETURN_REFERENCE -> {
                        Object value = Operands.lastReference(op, r);
                        if (frame.signalsReturn) {
                            Slots.setReference(r, 0, value);
                            return frame.stack.leave(frame, op, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        op = Operands.referenceResult(frame.at, r, value);
                    }
                    case Operation.COUNT -> op = op.count();
                    case Operation.COUNTDOWN -> {
                        if (--op.c < 0) {
                            return frame.stack.leave(frame, op, Signal.HOOK);
                        }
                        op = op.next;
                    }
                    case Operation.CHARGE -> {
                        frame.stack.steps -= op.c;
                        if (frame.stack.steps < 0) {
                            return frame.stack.leave(frame, op, Signal.HOOK);
                        }
                        op = op.next;
                    }
                    case Operation.HOOK -> {
                        return frame.stack.leave(frame, op, Signal.HOOK);
                    }
                    default -> {
                        return frame.stack.leave(frame, op, Signal.GENERAL);
                    }
                }
            }
        } catch (Throwable failure) {
            frame.stack.subject = failure;
            return frame.stack.leave(frame, op, Signal.FAILED);
        }
    }

    private static Object receiverOf(Operation op, Object[] r) {
        return Objects.requireNonNull(Operands.firstReference(op, r));
    }
}
