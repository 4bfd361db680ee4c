package dev.unstack.verifier.measure;

import static dev.unstack.translator.stackcode.StackOpcodes.*;
import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.stackcode.ClassFileCode;
import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.StackCode;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackEncoding;
import dev.unstack.translator.stackcode.StackText;

/**
 * The code of either stack machine, to be measured.
 *
 * <p>A value that is popped or loaded is one read, and one that is pushed or stored is one write, also when it takes
 * two slots. Only the shuffles ({@code dup}, {@code swap}) go by slots, since they do not know what they move.
 */
record StackCosts(StackCode code) implements MeasuredCode {
    private static final String WIDE_PREFIX = "wide ";

    @Override
    public Cost cost(int index) {
        int opcode = code.opcode(index);
        StackEffect effect = StackEffect.of(code.instruction(index));
        int reads = effect.popped().length();
        int writes = effect.pushed().length();
        Metric kind = kindOf(opcode);
        return switch (opcode) {
            case POP, POP2 -> new Cost(kind, 0, 0);
            // These leave their operands where they are.
            case DUP, DUP2, CHECKCAST -> new Cost(kind, reads, writes - reads);
            case RET -> new Cost(kind, 1, 0);
            default ->
                isLoad(opcode) || isStore(opcode) || opcode == IINC
                        ? new Cost(kind, 1, 1)
                        : new Cost(kind, reads, writes);
        };
    }

    private static Metric kindOf(int opcode) {
        if (opcode == NOP || isLoad(opcode) || isStore(opcode) || isShuffle(opcode)) {
            return Metric.MOVE;
        } else if (opcode <= LDC) {
            return Metric.CONSTANT;
        } else if (opcode >= IADD && opcode <= DCMPG) {
            return Metric.ARITHMETIC;
        } else if (isInvoke(opcode) || RawOpcodes.isReturn(opcode)) {
            return Metric.CALL;
        }
        return transfersControl(opcode) ? Metric.BRANCH : Metric.MEMORY;
    }

    @Override
    public String mnemonic(int index) {
        String text = text(index);
        int start = text.startsWith(WIDE_PREFIX) ? WIDE_PREFIX.length() : 0;
        int end = text.indexOf(' ', start);
        return text.substring(start, end < 0 ? text.length() : end);
    }

    @Override
    public String text(int index) {
        return code instanceof ClassFileCode
                ? BytecodeText.instruction(code.method(), pc(index))
                : StackText.of(code.instruction(index));
    }

    @Override
    public MethodInfo origin(int index) {
        return code.source(index).method();
    }

    @Override
    public int pc(int index) {
        return code instanceof ClassFileCode bytecode ? bytecode.offset(index) : index;
    }

    @Override
    public EncodedCode encode(Encoding encoding) {
        return code instanceof ScheduledCode scheduled
                ? new StackEncoding(scheduled).encode(encoding)
                : encoding.encode(code.method().requireCode());
    }

    @Override
    public int frameSize() {
        return code.maxLocals() + code.maxStack();
    }

    @Override
    public boolean copiesArguments() {
        return false;
    }
}
