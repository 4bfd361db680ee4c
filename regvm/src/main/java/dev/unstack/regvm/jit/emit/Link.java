package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.lift.Bytecodes;

/**
 * What an instruction names, resolved in the class that its bytecode came from. Each method may load classes, and
 * throws what the instruction would.
 *
 * @param owner the class of the compiled method
 */
record Link(GuestClass owner, RegisterInstruction instruction) {
    RuntimePool pool() {
        return owner.pool().of(instruction.origin().method());
    }

    Class<?> type() {
        String name = instruction.symbol().className();
        return instruction.opcode() == Opcode.ANEWARRAY
                ? pool().resolveArrayClass(name, false)
                : pool().resolveClass(name);
    }

    RuntimeClass instantiable() {
        return pool().resolveInstantiable(instruction.symbol().className());
    }

    RuntimeField field() {
        Opcode opcode = instruction.opcode() == Opcode.INITIALISE ? Opcode.GETSTATIC : instruction.opcode();
        return pool().resolveField(
                        instruction.symbol().field(),
                        Bytecodes.bytecodeOf(opcode),
                        instruction.origin().method());
    }

    Call call() {
        MethodRef method = instruction.symbol().method();
        Opcode opcode =
                switch (instruction.opcode()) {
                    case INITIALISE -> Opcode.INVOKESTATIC;
                    case IF_SELECTS, IF_NOT_SELECTS ->
                        method.isInterface() ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
                    default -> instruction.opcode();
                };
        return Call.resolve(pool(), method, Bytecodes.bytecodeOf(opcode));
    }

    /** The class that an {@link Opcode#INITIALISE} is about. */
    RuntimeClass initialised() {
        Symbol symbol = instruction.symbol();
        if (symbol instanceof Symbol.OfMethod) {
            return call().method().owner();
        }
        return symbol instanceof Symbol.OfField ? field().owner() : RuntimeClass.of(type());
    }
}
