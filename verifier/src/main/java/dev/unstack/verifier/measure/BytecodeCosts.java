package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import java.util.stream.IntStream;

/** The bytecode of a class file, to be measured. */
final class BytecodeCosts implements MeasuredCode {
    private final MethodInfo method;
    private final Bytecode code;
    private final int[] offsets;

    BytecodeCosts(MethodInfo method) {
        this.method = method;
        code = method.requireCode();
        offsets = IntStream.iterate(0, offset -> offset < code.length(), code::next)
                .toArray();
    }

    @Override
    public Cost cost(int index) {
        return StackCosts.at(method, offsets[index]);
    }

    @Override
    public MethodInfo origin(int index) {
        return method;
    }

    @Override
    public int pc(int index) {
        return offsets[index];
    }

    @Override
    public EncodedCode encode(Encoding encoding) {
        return encoding.encode(code);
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
