package dev.unstack.verifier.measure;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.stack.PreparedCode;

/** What measuring has to know of one method's code, whichever machine it is for. */
public interface MeasuredCode {
    static MeasuredCode of(Code code) {
        return code instanceof RegisterMethod registers
                ? new RegisterCosts(registers.registerCode())
                : new StackCosts(((PreparedCode<?>) code).stackCode());
    }

    Cost cost(int index);

    /** The name of an instruction's opcode. That of a {@code wide} one is the name of what it widens. */
    String mnemonic(int index);

    /** An instruction as listings show it. */
    String text(int index);

    /** The method whose bytecode an instruction came from. */
    MethodInfo origin(int index);

    /** The number under which an instruction is listed. */
    default int pc(int index) {
        return index;
    }

    /** Whether an instruction is a move that reads or writes a spill slot. */
    default boolean isSpill(int index) {
        return false;
    }

    EncodedCode encode(Encoding encoding);

    /** The slots of a frame: locals and operand stack, or registers and spill slots. */
    int frameSize();

    /** Whether a call copies its arguments into the new frame. On a stack, the frames overlap instead. */
    boolean copiesArguments();
}
