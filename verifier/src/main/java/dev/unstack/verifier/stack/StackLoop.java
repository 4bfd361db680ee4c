package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.Conditions.*;
import static dev.unstack.verifier.stack.Fusions.*;
import static dev.unstack.verifier.stack.Heap.*;
import static dev.unstack.verifier.stack.Moves.*;
import static dev.unstack.verifier.stack.Quick.*;
import static dev.unstack.verifier.stack.StackArithmetic.*;

import dev.unstack.regvm.runtime.Argument;
import dev.unstack.regvm.runtime.CallStack;
import dev.unstack.regvm.runtime.Frame;
import dev.unstack.regvm.runtime.Operation;
import dev.unstack.regvm.runtime.Signal;
import dev.unstack.regvm.runtime.Slots;

/**
 * The stack machine's dispatch loop. {@code op} is the program counter, {@code p} and {@code r} are the frame's slots,
 * and {@code sp} is the first free one. An instruction that fails throws whatever Java throws, before it has changed
 * anything, and {@link GeneralStep} then finds the exception that the guest is due.
 */
final class StackLoop {
    private StackLoop() {}

    @SuppressWarnings({"checkstyle:MethodLength", "NullAway"})
    static Signal run(CallStack stack) {
        Frame frame = stack.top;
        Operation op = frame.at;
        long[] p = frame.primitives;
        Object[] r = frame.references;
        int sp = frame.stackPointer;
        try {
            while (true) {
                int opcode = op.opcode;
                switch (opcode) {
                    case PUSH -> sp = push(op, p, sp);
                    case ALOAD -> sp = aload(op, r, sp);
                    case ACONST -> sp = aconst(op, r, sp);
                    case STORE -> sp = store(op, p, sp);
                    case ASTORE -> sp = astore(op, r, sp);
                    case IINC -> sp = iinc(op, p, sp);
                    case POP -> sp = pop(op, sp);
                    case DUP -> sp = dup(p, r, sp);
                    case DUP2 -> sp = dup2(p, r, sp);
                    case DUP_UNDER -> sp = dupUnder(op, p, r, sp);
                    case SWAP -> sp = swap(p, r, sp);
                    case IADD -> sp = iadd(p, sp);
                    case ISUB -> sp = isub(p, sp);
                    case IMUL -> sp = imul(p, sp);
                    case IDIV -> sp = idiv(p, sp);
                    case IREM -> sp = irem(p, sp);
                    case IAND -> sp = iand(p, sp);
                    case IOR -> sp = ior(p, sp);
                    case IXOR -> sp = ixor(p, sp);
                    case INEG -> sp = ineg(p, sp);
                    case ISHL -> sp = ishl(p, sp);
                    case ISHR -> sp = ishr(p, sp);
                    case IUSHR -> sp = iushr(p, sp);
                    case LADD -> sp = ladd(p, sp);
                    case LSUB -> sp = lsub(p, sp);
                    case LMUL -> sp = lmul(p, sp);
                    case LDIV -> sp = ldiv(p, sp);
                    case LREM -> sp = lrem(p, sp);
                    case LAND -> sp = land(p, sp);
                    case LOR -> sp = lor(p, sp);
                    case LXOR -> sp = lxor(p, sp);
                    case LNEG -> sp = lneg(p, sp);
                    case LSHL -> sp = lshl(p, sp);
                    case LSHR -> sp = lshr(p, sp);
                    case LUSHR -> sp = lushr(p, sp);
                    case FADD -> sp = fadd(p, sp);
                    case FSUB -> sp = fsub(p, sp);
                    case FMUL -> sp = fmul(p, sp);
                    case FDIV -> sp = fdiv(p, sp);
                    case FNEG -> sp = fneg(p, sp);
                    case DADD -> sp = dadd(p, sp);
                    case DSUB -> sp = dsub(p, sp);
                    case DMUL -> sp = dmul(p, sp);
                    case DDIV -> sp = ddiv(p, sp);
                    case DNEG -> sp = dneg(p, sp);
                    case I2L -> sp = i2l(p, sp);
                    case I2F -> sp = i2f(p, sp);
                    case I2D -> sp = i2d(p, sp);
                    case L2I -> sp = l2i(p, sp);
                    case L2F -> sp = l2f(p, sp);
                    case L2D -> sp = l2d(p, sp);
                    case F2I -> sp = f2i(p, sp);
                    case F2L -> sp = f2l(p, sp);
                    case F2D -> sp = f2d(p, sp);
                    case D2I -> sp = d2i(p, sp);
                    case D2L -> sp = d2l(p, sp);
                    case D2F -> sp = d2f(p, sp);
                    case I2B -> sp = i2b(p, sp);
                    case I2C -> sp = i2c(p, sp);
                    case I2S -> sp = i2s(p, sp);
                    case LCMP -> sp = lcmp(p, sp);
                    case FCMP -> sp = fcmp(op, p, sp);
                    case DCMP -> sp = dcmp(op, p, sp);
                    case GET_REFERENCE -> sp = getReference(op, r, sp);
                    case GET_INT -> sp = getInt(op, p, r, sp);
                    case GET_LONG -> sp = getLong(op, p, r, sp);
                    case GET_BYTE -> sp = getByte(op, p, r, sp);
                    case GET_SHORT -> sp = getShort(op, p, r, sp);
                    case GET_STATIC_REFERENCE -> sp = getStaticReference(op, r, sp);
                    case GET_STATIC_INT -> sp = getStaticInt(op, p, sp);
                    case GET_STATIC_LONG -> sp = getStaticLong(op, p, sp);
                    case GET_VOLATILE -> sp = getVolatile(op, p, r, sp);
                    case PUT_REFERENCE -> sp = putReference(op, r, sp);
                    case PUT_INT -> sp = putInt(op, p, r, sp);
                    case PUT_LONG -> sp = putLong(op, p, r, sp);
                    case PUT_BYTE -> sp = putByte(op, p, r, sp);
                    case PUT_SHORT -> sp = putShort(op, p, r, sp);
                    case IALOAD -> sp = iaload(p, r, sp);
                    case IASTORE -> sp = iastore(p, r, sp);
                    case LALOAD -> sp = laload(p, r, sp);
                    case LASTORE -> sp = lastore(p, r, sp);
                    case FALOAD -> sp = faload(p, r, sp);
                    case FASTORE -> sp = fastore(p, r, sp);
                    case DALOAD -> sp = daload(p, r, sp);
                    case DASTORE -> sp = dastore(p, r, sp);
                    case CALOAD -> sp = caload(p, r, sp);
                    case CASTORE -> sp = castore(p, r, sp);
                    case SALOAD -> sp = saload(p, r, sp);
                    case SASTORE -> sp = sastore(p, r, sp);
                    case AALOAD -> sp = aaload(p, r, sp);
                    case AASTORE -> sp = aastore(p, r, sp);
                    case BALOAD -> sp = baload(p, r, sp);
                    case BASTORE -> sp = bastore(p, r, sp);
                    case ARRAYLENGTH -> sp = arraylength(p, r, sp);
                    case ALLOCATE -> sp = allocate(op, r, sp);
                    case ALLOCATE_ARRAY -> sp = allocateArray(op, p, r, sp);
                    case CHECKCAST -> sp = checkcast(op, r, sp);
                    case INSTANCE_OF -> sp = instanceOf(op, p, r, sp);
                    case IF_ZERO -> {
                        sp -= 1;
                        op = ifZero(op, p, sp);
                        continue;
                    }
                    case IF_BELOW -> {
                        sp -= 1;
                        op = ifBelow(op, p, sp);
                        continue;
                    }
                    case IF_EQUAL -> {
                        sp -= 2;
                        op = ifEqual(op, p, sp);
                        continue;
                    }
                    case IF_LESS -> {
                        sp -= 2;
                        op = ifLess(op, p, sp);
                        continue;
                    }
                    case IF_NULL -> {
                        sp -= 1;
                        op = ifNull(op, r, sp);
                        continue;
                    }
                    case IF_SAME -> {
                        sp -= 2;
                        op = ifSame(op, r, sp);
                        continue;
                    }
                    case JUMP_BY_TABLE -> {
                        sp -= 1;
                        op = jumpByTable(op, p, sp);
                        continue;
                    }
                    case PUSH_PUSH -> {
                        sp = push(op, p, sp);
                        op = op.next;
                        sp = push(op, p, sp);
                    }
                    case JUMP -> {
                        op = op.target;
                        continue;
                    }
                    case INVOKE_STATIC, INVOKE_BOUND, INVOKE_SELECTED, INVOKE_DELEGATE -> {
                        int base = sp - op.c;
                        Object receiver = opcode == INVOKE_STATIC ? null : instanceAt(r, base);
                        Operation entry = op.target;
                        if (opcode == INVOKE_SELECTED && receiver.getClass() != op.type) {
                            entry = op.call.knownEntryFor(receiver);
                        } else if (opcode == INVOKE_DELEGATE) {
                            if (frame.pausesFor != null) {
                                entry = null;
                            } else if (op.call.isEmpty) {
                                sp = base;
                                op = op.next;
                                continue;
                            }
                        }
                        Frame callee = frame.callee;
                        if (!callee.isReadyFor(entry, op.c)) {
                            return leave(frame, op, sp, Signal.GENERAL);
                        }
                        Slots.setReference(callee.references, 0, receiver);
                        Argument.pass(op.arguments, p, r, base, callee);
                        if (entry == Operation.IN_HOST) {
                            return leave(frame, op, base, Signal.CALL_HOST);
                        }
                        frame.at = op;
                        frame.stackPointer = base;
                        frame = callee;
                        op = entry;
                        p = frame.primitives;
                        r = frame.references;
                        sp = entry.code.stackBase;
                        continue;
                    }
                    case RETURN_VOID -> {
                        if (frame.signalsReturn) {
                            return leave(frame, op, sp, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        sp = frame.stackPointer;
                        op = frame.at;
                    }
                    case RETURN_PRIMITIVE -> {
                        int width = op.a;
                        long value = (Slots.get(p, sp - width) << op.b >> op.b) & op.mask;
                        if (frame.signalsReturn) {
                            Slots.set(p, 0, value);
                            return leave(frame, op, sp - width, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        Slots.set(p, frame.stackPointer, value);
                        sp = frame.stackPointer + width;
                        op = frame.at;
                    }
                    case RETURN_REFERENCE -> {
                        Object value = Slots.reference(r, sp - 1);
                        if (frame.signalsReturn) {
                            Slots.setReference(r, 0, value);
                            return leave(frame, op, sp - 1, Signal.RETURNED);
                        }
                        frame = frame.caller;
                        p = frame.primitives;
                        r = frame.references;
                        sp = OperandStack.pushReference(r, frame.stackPointer, value);
                        op = frame.at;
                    }
                    case Operation.COUNT -> op.count();
                    case Operation.CHARGE -> {
                        frame.stack.steps -= op.c;
                        if (frame.stack.steps < 0) {
                            return leave(frame, op, sp, Signal.HOOK);
                        }
                    }
                    case Operation.HOOK -> {
                        return leave(frame, op, sp, Signal.HOOK);
                    }
                    default -> {
                        return leave(frame, op, sp, Signal.GENERAL);
                    }
                }
                op = op.next;
            }
        } catch (Throwable failure) {
            frame.stack.subject = failure;
            return leave(frame, op, sp, Signal.FAILED);
        }
    }

    private static Signal leave(Frame frame, Operation op, int sp, Signal signal) {
        frame.stackPointer = sp;
        return frame.stack.leave(frame, op, signal);
    }
}
