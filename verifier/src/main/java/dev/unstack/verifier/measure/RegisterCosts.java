package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.ir.Opcode;

/** Register code, to be measured. An accumulator and a spill slot are part of the frame like any register. */
record RegisterCosts(RegisterCode code) implements MeasuredCode {
    @Override
    public Cost cost(int index) {
        RegisterInstruction instruction = code.instructions().get(index);
        Metric kind =
                switch (instruction.category()) {
                    case MOVE -> Metric.MOVE;
                    case CONSTANT -> Metric.CONSTANT;
                    case ARITHMETIC -> Metric.ARITHMETIC;
                    case MEMORY -> Metric.MEMORY;
                    case BRANCH -> Metric.BRANCH;
                    case CALL -> Metric.CALL;
                };
        int reads = 0;
        for (int i = 0; i < instruction.operandCount(); i++) {
            reads += instruction.operand(i) instanceof Operand.Register ? 1 : 0;
        }
        return new Cost(kind, reads, instruction.result() == null ? 0 : 1);
    }

    @Override
    public String mnemonic(int index) {
        return code.instructions().get(index).opcode().mnemonic();
    }

    @Override
    public String text(int index) {
        return RegisterText.of(code, index);
    }

    @Override
    public MethodInfo origin(int index) {
        return code.instructions().get(index).origin().method();
    }

    @Override
    public boolean isSpill(int index) {
        RegisterInstruction instruction = code.instructions().get(index);
        return instruction.opcode() == Opcode.MOVE
                && (code.isSpillSlot(instruction.result())
                        || code.isSpillSlot(instruction.operands().get(0)));
    }

    @Override
    public EncodedCode encode(Encoding encoding) {
        return code.encode(encoding);
    }

    @Override
    public int frameSize() {
        return code.registerCount();
    }

    @Override
    public boolean copiesArguments() {
        return true;
    }
}
