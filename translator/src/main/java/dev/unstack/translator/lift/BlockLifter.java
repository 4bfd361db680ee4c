package dev.unstack.translator.lift;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Edge;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.ir.Variable;
import java.util.BitSet;
import java.util.Objects;

/** Runs the bytecodes of one block at a time on a symbolic frame, and writes down the operations that they perform. */
final class BlockLifter {
    private final Lifter lifter;
    private final Function function;
    private final Bytecode code;
    private final ConstantPool pool;
    private final Frame frame;

    @SuppressWarnings("NullAway.Init") // Set for each block.
    private Join join;

    private Block block;
    private int offset;
    /** Whether the current IR block has handler edges that carry the locals as they are now. */
    private boolean isProtected;

    BlockLifter(Lifter lifter, Function function, Frame frame) {
        this.lifter = lifter;
        this.function = function;
        this.code = function.method().requireCode();
        this.pool = function.method().owner().pool();
        this.frame = frame;
        this.block = function.entry();
    }

    /** Lifts a block, given that the frame holds what it starts with. */
    void lift(Join opened) {
        join = opened;
        block = opened.block();
        isProtected = false;
        offset = opened.source.start;
        if (opened.source.isLanding()) {
            pushResult(emit(Opcode.CATCH, Symbol.NONE));
        } else {
            if (lifter.callsInLoops() && opened.source.isReentered) {
                operate(
                        Opcode.INVOKESTATIC,
                        new Symbol.OfMethod(new MethodRef("java/lang/Thread", "onSpinWait", "()V", false)));
            }
            liftBytecode();
            while (offset != opened.source.lastInstruction) {
                offset = code.next(offset);
                liftBytecode();
            }
        }
        if (!block.isTerminated()) {
            terminate(Opcode.GOTO, Symbol.NONE);
        }
    }

    private void liftBytecode() {
        int operation = code.operation(offset);
        switch (operation) {
            case NOP -> {}
            case ACONST_NULL -> pushCopy(Literal.NULL);
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
                pushCopy(Literal.ofInt(operation - ICONST_0));
            case LCONST_0, LCONST_1 -> pushCopy(Literal.ofLong(operation == LCONST_0 ? 0 : 1));
            case FCONST_0, FCONST_1, FCONST_2 -> pushCopy(Literal.ofFloat((float) (operation - FCONST_0)));
            case DCONST_0, DCONST_1 -> pushCopy(Literal.ofDouble(operation - DCONST_0));
            case BIPUSH -> pushCopy(Literal.ofInt(code.s1(offset + 1)));
            case SIPUSH -> pushCopy(Literal.ofInt(code.s2(offset + 1)));
            case LDC -> loadConstant();
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD -> pushCopy(frame.require(code.localSlot(offset)));
            case ISTORE, LSTORE, FSTORE, DSTORE, ASTORE -> store(copyInto(code.localSlot(offset), frame.pop()));
            case IINC -> increment();
            case POP, POP2 -> frame.setTop(frame.top() - (operation == POP ? 1 : 2));
            case DUP, DUP_X1, DUP_X2 -> duplicate(1, operation - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> duplicate(2, operation - DUP2);
            case SWAP -> swap();
            case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE ->
                terminate(opcodeOf(operation - IFEQ + IF_ICMPEQ), Symbol.NONE, frame.pop(), Literal.ofInt(0));
            case IFNULL -> terminate(Opcode.IF_AEQ, Symbol.NONE, frame.pop(), Literal.NULL);
            case IFNONNULL -> terminate(Opcode.IF_ANE, Symbol.NONE, frame.pop(), Literal.NULL);
            case TABLESWITCH, LOOKUPSWITCH -> terminate(Opcode.SWITCH, cases(), frame.pop());
            case JSR -> frame.push(lifter.newReturnAddress(code.next(offset)));
            case RET -> returnFromSubroutine();
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> terminate(Opcode.RETURN, Symbol.NONE, frame.pop());
            case RETURN -> terminate(Opcode.RETURN, Symbol.NONE);
            default -> operate(opcodeOf(operation));
        }
    }

    private static Opcode opcodeOf(int bytecode) {
        return Objects.requireNonNull(Bytecodes.opcodeOf(bytecode), "not a bytecode");
    }

    /** Any bytecode that pops its operands and pushes its result, if it has one. */
    private void operate(Opcode opcode) {
        operate(opcode, Bytecodes.symbolAt(opcode, pool, code, offset));
    }

    private void operate(Opcode opcode, Symbol symbol) {
        Value[] operands = new Value[Signature.of(opcode, symbol).operandCount()];
        for (int i = operands.length - 1; i >= 0; i--) {
            operands[i] = frame.pop();
        }
        if (opcode.canThrow() && !isProtected && !join.source.covers.isEmpty()) {
            protect();
        }
        if (opcode.isTerminator()) {
            terminate(opcode, symbol, operands);
        } else {
            pushResult(emit(opcode, symbol, operands));
        }
    }

    private void loadConstant() {
        Literal literal = Literal.of(pool.constant(code.poolIndex(offset)));
        if (literal == null) {
            operate(Opcode.LDC);
        } else {
            pushCopy(literal);
        }
    }

    private void increment() {
        int slot = code.localSlot(offset);
        Literal amount = Literal.ofInt(code.increment(offset));
        store(lifter.keepIn(slot, emit(Opcode.IADD, Symbol.NONE, frame.require(slot), amount)));
    }

    private void store(Value value) {
        int slot = code.localSlot(offset);
        if (value instanceof Variable variable && variable.name() == null) {
            // A variable's range starts after its first store, and may end with its last.
            String name = code.localName(slot, code.next(offset));
            variable.setName(name != null ? name : code.localName(slot, offset));
        }
        frame.set(slot, value);
        for (int i = 0; isProtected && i < join.source.covers.size(); i++) {
            isProtected = !join.source.covers.get(i).landing().liveIn.get(slot);
        }
    }

    /** Copies the top slots and puts the copy beneath them and some more, as all six forms of {@code dup} do. */
    private void duplicate(int count, int beneath) {
        int top = frame.top();
        int bottom = top - count - beneath;
        for (int slot = top - 1; slot >= bottom; slot--) {
            copySlot(slot, slot + count);
        }
        for (int i = 0; beneath > 0 && i < count; i++) {
            copySlot(top + i, bottom + i);
        }
        frame.setTop(top + count);
    }

    private void swap() {
        int spare = frame.top();
        copySlot(spare - 1, spare);
        copySlot(spare - 2, spare - 1);
        copySlot(spare, spare - 2);
    }

    private void copySlot(int from, int to) {
        Value value = frame.get(from);
        frame.set(to, value == null ? null : copyInto(to, value));
    }

    private void pushCopy(Value value) {
        frame.push(copyInto(frame.top(), value));
    }

    /** What a slot holds once a value is copied there: the value itself, unless moves are kept. */
    private Value copyInto(int slot, Value value) {
        return lifter.keepsMoves() && lifter.isRuntimeValue(value)
                ? lifter.keepIn(slot, emit(Opcode.MOVE, Symbol.NONE, value))
                : value;
    }

    private void pushResult(Instruction instruction) {
        if (instruction.hasResult()) {
            frame.push(lifter.keepIn(frame.top(), instruction));
        }
    }

    private Instruction emit(Opcode opcode, Symbol symbol, Value... operands) {
        return block.append(function.newInstruction(opcode, symbol, lifter.originAt(offset), operands));
    }

    private Symbol cases() {
        int[] keys = new int[code.caseCount(offset)];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = code.caseKey(offset, i);
        }
        return new Symbol.Cases(keys);
    }

    private void terminate(Opcode opcode, Symbol symbol, Value... operands) {
        Edge[] edges = new Edge[join.source.successors.size()];
        Frame leaving = edges.length == 0 ? frame : frame.snapshot();
        for (int i = 0; i < edges.length; i++) {
            edges[i] = lifter.edgeTo(join.source.successors.get(i), leaving, null);
        }
        block.terminate(function.newInstruction(opcode, symbol, lifter.originAt(offset), operands), edges);
    }

    private void returnFromSubroutine() {
        int slot = code.localSlot(offset);
        BytecodeBlock site = lifter.returnSite(frame.require(slot));
        // A return address serves once. Forgetting it ends the context at once.
        frame.set(slot, null);
        block.jump(lifter.originAt(offset), lifter.edgeTo(site, frame.snapshot(), null));
    }

    /** Gives the next instruction a block whose handler edges carry the locals as they are now. */
    private void protect() {
        if (block == function.entry() || !block.handlers().isEmpty() || definesLocalForHandler()) {
            Block next = function.newBlock();
            block.jump(lifter.originAt(offset), new Edge(next));
            join.blocks.add(next);
            block = next;
        }
        Frame locals = frame.snapshotOfLocals();
        for (BytecodeBlock.Cover cover : join.source.covers) {
            Origin handler = lifter.originAt(cover.handler().target());
            Edge.Catch catches = new Edge.Catch(cover.handler().catchType(), handler);
            block.addHandler(lifter.edgeTo(cover.landing(), locals, catches));
        }
        isProtected = true;
    }

    private boolean definesLocalForHandler() {
        for (BytecodeBlock.Cover cover : join.source.covers) {
            BitSet live = cover.landing().liveIn;
            for (int slot = live.nextSetBit(0); slot >= 0; slot = live.nextSetBit(slot + 1)) {
                if (frame.get(slot) instanceof Variable variable && variable.block() == block) {
                    return true;
                }
            }
        }
        return false;
    }
}
