package dev.unstack.verifier.stack;

import static dev.unstack.verifier.stack.Conditions.*;
import static dev.unstack.verifier.stack.Heap.*;
import static dev.unstack.verifier.stack.Moves.*;
import static dev.unstack.verifier.stack.Quick.*;
import static dev.unstack.verifier.stack.StackArithmetic.*;

import dev.unstack.regvm.execute.Argument;
import dev.unstack.regvm.execute.CallStack;
import dev.unstack.regvm.execute.Checks;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.regvm.execute.Slots;

/**
 * The stack machine's dispatch loop. {@code op} is the program counter, {@code p} and {@code r} are the frame's slots,
 * and {@code sp} is the first free one. An instruction that fails throws whatever Java throws, before it has changed
 * anything, and {@link GeneralStep} then finds the exception that the guest is due.
 *
 * <p>Each opcode has one case here, and a line in {@code opcodes.txt}. From those the build writes the constants of
 * {@link Quick}, and the copy of this loop that the engine runs, which has a case for each superinstruction too.
 */
final class StackLoop {
    private StackLoop() {}

    static Signal run(CallStack stack) {
        Signal signal;
        do {
            Frame frame = stack.top;
            signal = dispatch(frame, frame.at, frame.primitives, frame.references, frame.stackPointer);
            if (signal == Signal.GENERAL) {
                signal = runOutOfLine(stack.top);
            }
        } while (signal == Signal.NEXT);
        return signal;
    }

    /** The quick instructions that need a call, which would make HotSpot keep the loop's variables in memory. */
    private static Signal runOutOfLine(Frame frame) {
        Operation op = frame.at;
        long sp = frame.stackPointer;
        Operation next = op.next;
        try {
            switch (op.opcode) {
                case ALLOCATE -> sp = allocate(op, frame.references, sp);
                case ALLOCATE_ARRAY -> sp = allocateArray(op, frame.primitives, frame.references, sp);
                case GET_VOLATILE -> sp = getVolatile(op, frame.primitives, frame.references, sp);
                case PUT_VOLATILE -> sp = putVolatile(op, frame.primitives, frame.references, sp);
                case JUMP_BY_SEARCH -> next = jumpBySearch(op, frame.primitives, --sp);
                case LOCK, UNLOCK -> {
                    Object monitor = instanceAt(frame.references, sp - 1);
                    frame.stackPointer--;
                    return frame.stack.signal(op.opcode == LOCK ? Signal.LOCK : Signal.UNLOCK, monitor);
                }
                default -> {
                    return Signal.GENERAL;
                }
            }
        } catch (Throwable failure) {
            return frame.stack.signal(Signal.FAILED, failure);
        }
        frame.stackPointer = (int) sp;
        frame.at = next;
        return Signal.NEXT;
    }

    @SuppressWarnings({"checkstyle:MethodLength", "NullAway"})
    private static Signal dispatch(Frame frame, Operation op, long[] p, Object[] r, long sp) {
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
                    case PUSH -> sp = push(op, p, fetch(op, sp));
                    case PUSH2 -> sp = push2(op, p, fetch(op, sp));
                    case ALOAD -> sp = aload(op, r, fetch(op, sp));
                    case ACONST -> sp = aconst(op, r, fetch(op, sp));
                    case STORE -> sp = store(op, p, fetch(op, sp));
                    case STORE2 -> sp = store2(op, p, fetch(op, sp));
                    case ASTORE -> sp = astore(op, r, fetch(op, sp));
                    case IINC -> sp = iinc(op, p, fetch(op, sp));
                    case POP -> sp = pop(op, fetch(op, sp));
                    case DUP -> sp = dup(p, r, fetch(op, sp));
                    case DUP2 -> sp = dup2(p, r, fetch(op, sp));
                    case DUP_UNDER -> sp = dupUnder(op, p, r, fetch(op, sp));
                    case SWAP -> sp = swap(p, r, fetch(op, sp));
                    case IADD -> sp = iadd(p, fetch(op, sp));
                    case ISUB -> sp = isub(p, fetch(op, sp));
                    case IMUL -> sp = imul(p, fetch(op, sp));
                    case IDIV -> sp = idiv(p, fetch(op, sp));
                    case IREM -> sp = irem(p, fetch(op, sp));
                    case IAND -> sp = iand(p, fetch(op, sp));
                    case IOR -> sp = ior(p, fetch(op, sp));
                    case IXOR -> sp = ixor(p, fetch(op, sp));
                    case INEG -> sp = ineg(p, fetch(op, sp));
                    case ISHL -> sp = ishl(p, fetch(op, sp));
                    case ISHR -> sp = ishr(p, fetch(op, sp));
                    case IUSHR -> sp = iushr(p, fetch(op, sp));
                    case LADD -> sp = ladd(p, fetch(op, sp));
                    case LSUB -> sp = lsub(p, fetch(op, sp));
                    case LMUL -> sp = lmul(p, fetch(op, sp));
                    case LDIV -> sp = ldiv(p, fetch(op, sp));
                    case LREM -> sp = lrem(p, fetch(op, sp));
                    case LAND -> sp = land(p, fetch(op, sp));
                    case LOR -> sp = lor(p, fetch(op, sp));
                    case LXOR -> sp = lxor(p, fetch(op, sp));
                    case LNEG -> sp = lneg(p, fetch(op, sp));
                    case LSHL -> sp = lshl(p, fetch(op, sp));
                    case LSHR -> sp = lshr(p, fetch(op, sp));
                    case LUSHR -> sp = lushr(p, fetch(op, sp));
                    case FADD -> sp = fadd(p, fetch(op, sp));
                    case FSUB -> sp = fsub(p, fetch(op, sp));
                    case FMUL -> sp = fmul(p, fetch(op, sp));
                    case FDIV -> sp = fdiv(p, fetch(op, sp));
                    case FNEG -> sp = fneg(p, fetch(op, sp));
                    case DADD -> sp = dadd(p, fetch(op, sp));
                    case DSUB -> sp = dsub(p, fetch(op, sp));
                    case DMUL -> sp = dmul(p, fetch(op, sp));
                    case DDIV -> sp = ddiv(p, fetch(op, sp));
                    case DNEG -> sp = dneg(p, fetch(op, sp));
                    case I2L -> sp = i2l(p, fetch(op, sp));
                    case I2F -> sp = i2f(p, fetch(op, sp));
                    case I2D -> sp = i2d(p, fetch(op, sp));
                    case L2I -> sp = l2i(p, fetch(op, sp));
                    case L2F -> sp = l2f(p, fetch(op, sp));
                    case L2D -> sp = l2d(p, fetch(op, sp));
                    case F2I -> sp = f2i(p, fetch(op, sp));
                    case F2L -> sp = f2l(p, fetch(op, sp));
                    case F2D -> sp = f2d(p, fetch(op, sp));
                    case D2I -> sp = d2i(p, fetch(op, sp));
                    case D2L -> sp = d2l(p, fetch(op, sp));
                    case D2F -> sp = d2f(p, fetch(op, sp));
                    case I2B -> sp = i2b(p, fetch(op, sp));
                    case I2C -> sp = i2c(p, fetch(op, sp));
                    case I2S -> sp = i2s(p, fetch(op, sp));
                    case LCMP -> sp = lcmp(p, fetch(op, sp));
                    case FCMP -> sp = fcmp(op, p, fetch(op, sp));
                    case DCMP -> sp = dcmp(op, p, fetch(op, sp));
                    case GET_REFERENCE -> sp = getReference(op, r, fetch(op, sp));
                    case GET_INT -> sp = getInt(op, p, r, fetch(op, sp));
                    case GET_LONG -> sp = getLong(op, p, r, fetch(op, sp));
                    case GET_BYTE -> sp = getByte(op, p, r, fetch(op, sp));
                    case GET_SHORT -> sp = getShort(op, p, r, fetch(op, sp));
                    case GET_STATIC_REFERENCE -> sp = getStaticReference(op, r, fetch(op, sp));
                    case GET_STATIC_INT -> sp = getStaticInt(op, p, fetch(op, sp));
                    case GET_STATIC_LONG -> sp = getStaticLong(op, p, fetch(op, sp));
                    case PUT_REFERENCE -> sp = putReference(op, r, fetch(op, sp));
                    case PUT_INT -> sp = putInt(op, p, r, fetch(op, sp));
                    case PUT_LONG -> sp = putLong(op, p, r, fetch(op, sp));
                    case PUT_BYTE -> sp = putByte(op, p, r, fetch(op, sp));
                    case PUT_SHORT -> sp = putShort(op, p, r, fetch(op, sp));
                    case IALOAD -> sp = iaload(p, r, fetch(op, sp));
                    case IASTORE -> sp = iastore(p, r, fetch(op, sp));
                    case LALOAD -> sp = laload(p, r, fetch(op, sp));
                    case LASTORE -> sp = lastore(p, r, fetch(op, sp));
                    case FALOAD -> sp = faload(p, r, fetch(op, sp));
                    case FASTORE -> sp = fastore(p, r, fetch(op, sp));
                    case DALOAD -> sp = daload(p, r, fetch(op, sp));
                    case DASTORE -> sp = dastore(p, r, fetch(op, sp));
                    case CALOAD -> sp = caload(p, r, fetch(op, sp));
                    case CASTORE -> sp = castore(p, r, fetch(op, sp));
                    case SALOAD -> sp = saload(p, r, fetch(op, sp));
                    case SASTORE -> sp = sastore(p, r, fetch(op, sp));
                    case AALOAD -> sp = aaload(p, r, fetch(op, sp));
                    case AASTORE -> sp = aastore(p, r, fetch(op, sp));
                    case BALOAD -> sp = baload(p, r, fetch(op, sp));
                    case BASTORE -> sp = bastore(p, r, fetch(op, sp));
                    case ARRAYLENGTH -> sp = arraylength(p, r, fetch(op, sp));
                    case CHECKCAST -> sp = checkcast(op, r, fetch(op, sp));
                    case INSTANCE_OF -> sp = instanceOf(op, p, r, fetch(op, sp));
                    case NULL_CHECK -> sp = nullCheck(r, fetch(op, sp));
                    case IF_ZERO -> {
                        sp = fetch(op, sp) - 1;
                        op = ifZero(op, p, sp);
                        continue;
                    }
                    case IF_BELOW -> {
                        sp = fetch(op, sp) - 1;
                        op = ifBelow(op, p, sp);
                        continue;
                    }
                    case IF_EQUAL -> {
                        sp = fetch(op, sp) - 2;
                        op = ifEqual(op, p, sp);
                        continue;
                    }
                    case IF_LESS -> {
                        sp = fetch(op, sp) - 2;
                        op = ifLess(op, p, sp);
                        continue;
                    }
                    case IF_NULL -> {
                        sp = fetch(op, sp) - 1;
                        op = ifNull(op, r, sp);
                        continue;
                    }
                    case IF_SAME -> {
                        sp = fetch(op, sp) - 2;
                        op = ifSame(op, r, sp);
                        continue;
                    }
                    case IF_LONGS -> {
                        sp = fetch(op, sp) - 4;
                        op = ifLongs(op, p, sp);
                        continue;
                    }
                    case IF_FLOATS -> {
                        sp = fetch(op, sp) - 2;
                        op = ifFloats(op, p, sp);
                        continue;
                    }
                    case IF_DOUBLES -> {
                        sp = fetch(op, sp) - 4;
                        op = ifDoubles(op, p, sp);
                        continue;
                    }
                    case IF_SELECTS -> {
                        sp = fetch(op, sp) - 1;
                        op = ifSelects(op, r, sp);
                        continue;
                    }
                    case JUMP_BY_TABLE -> {
                        sp = fetch(op, sp) - 1;
                        op = jumpByTable(op, p, sp);
                        continue;
                    }
                    case JUMP -> {
                        op = op.fetch().target;
                        continue;
                    }
                    case INVOKE_STATIC, INVOKE_BOUND, INVOKE_SELECTED, INVOKE_DELEGATE -> {
                        long base = fetch(op, sp) - op.c;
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
                            signal = Signal.GENERAL;
                            break running;
                        }
                        Slots.setReference(callee.references, 0, receiver);
                        Argument.pass(op.arguments, p, r, base, callee);
                        if (entry == Operation.IN_HOST) {
                            sp = base;
                            signal = Signal.CALL_HOST;
                            break running;
                        }
                        frame.at = op;
                        frame.stackPointer = (int) base;
                        frame = callee;
                        op = entry;
                        p = frame.primitives();
                        r = frame.references();
                        sp = entry.code.stackBase;
                        continue;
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
                        sp = frame.stackPointer;
                        op = frame.at;
                    }
                    case RETURN_PRIMITIVE -> {
                        sp = fetch(op, sp);
                        long width = op.a;
                        long value = (Slots.get(p, sp - width) << op.b >> op.b) & op.mask;
                        if (frame.signalsReturn) {
                            Slots.set(p, 0, value);
                            sp = sp - width;
                            signal = Signal.RETURNED;
                            break running;
                        }
                        frame = frame.caller;
                        p = frame.primitives();
                        r = frame.references();
                        Slots.set(p, frame.stackPointer, value);
                        sp = frame.stackPointer + width;
                        op = frame.at;
                    }
                    case RETURN_REFERENCE -> {
                        sp = fetch(op, sp);
                        Object value = Slots.reference(r, sp - 1);
                        if (frame.signalsReturn) {
                            Slots.setReference(r, 0, value);
                            sp = sp - 1;
                            signal = Signal.RETURNED;
                            break running;
                        }
                        frame = frame.caller;
                        p = frame.primitives();
                        r = frame.references();
                        sp = OperandStack.pushReference(r, frame.stackPointer, value);
                        op = frame.at;
                    }
                    case Operation.COUNT -> op.fetch().count(frame);
                    case Operation.CHARGE -> {
                        op.fetch();
                        frame.stack.steps -= op.c;
                        if (frame.stack.steps < 0) {
                            signal = Signal.HOOK;
                            break running;
                        }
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
                op = op.next;
            }
        } catch (Throwable failure) {
            frame.stack.subject = failure;
            signal = Signal.FAILED;
        }
        frame.stackPointer = (int) sp;
        return frame.leave(op, signal);
    }

    /**
     * Each case starts with this: see {@link Operation#fetch}. It adds a field that is always zero, or HotSpot would
     * work out every case's slot addresses before the switch.
     */
    private static long fetch(Operation op, long sp) {
        return sp + op.fetch().extra;
    }
}
