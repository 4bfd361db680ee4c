package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Verification by type checking (JVMS 4.10.1). The compiler has declared the state at every branch target, so one pass
 * in code order is enough: each edge must arrive with a state that can be assigned to the declared one.
 */
final class TypeChecker extends MethodVerifier {
    private @Nullable TypeState[] declared = {};

    TypeChecker(MethodInfo method, VerifierTypes types) {
        super(method, types);
    }

    @Override
    void analyse() {
        for (Bytecode.Variable variable : code.variables()) {
            if (!constraints.startsInstruction(variable.start()) || !constraints.isBoundary(variable.end())) {
                throw TypeFault.format("Illegal local variable table: an offset is inside an instruction");
            }
        }
        declared = new StackMapReader(method, constraints).read(frame.snapshot());
        boolean fallsIn = true;
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            moveTo(offset);
            TypeState state = declared[offset];
            if (state != null) {
                if (fallsIn) {
                    requireFrameFits(offset);
                }
                frame.reset(state);
            }
            TypeFault.require(fallsIn || state != null, "Expecting a stack map frame");
            int operation = code.operation(offset);
            TypeFault.require(
                    operation != Opcodes.JSR && operation != Opcodes.RET, "Subroutines need class version 50 or older");
            step(offset);
            fallsIn = RawOpcodes.fallsThrough(operation);
        }
        TypeFault.require(!fallsIn, "Control flow falls through code end");
    }

    @Override
    void branch(int offset, int target) {
        requireFrameFits(target);
    }

    @Override
    void enterHandler(int target, VerificationType exception) {
        TypeState state = requireLocalsFit(target, 1);
        requireSlotFits(exception, state.stack[0], "stack slot", 0, target);
    }

    private void requireFrameFits(int target) {
        TypeState state = requireLocalsFit(target, frame.depth());
        for (int index = 0; index < state.stack.length; index++) {
            requireSlotFits(frame.stackSlot(index), state.stack[index], "stack slot", index, target);
        }
    }

    private TypeState requireLocalsFit(int target, int depth) {
        TypeState state = declared[target];
        if (state == null) {
            throw new TypeFault("Expecting a stack map frame at branch target " + target);
        }
        if (state.stack.length != depth) {
            throw TypeFault.mismatch(
                    "Stack depth does not match the stack map at " + target, state.stack.length, depth);
        }
        for (int slot = 0; slot < state.locals.length; slot++) {
            requireSlotFits(frame.local(slot), state.locals[slot], "local", slot, target);
        }
        if (frame.thisIsUninitialised() && !state.thisIsUninitialised) {
            throw new TypeFault("The stack map at " + target + " forgets that this is uninitialised");
        }
        return state;
    }

    private void requireSlotFits(
            VerificationType found, VerificationType expected, String area, int index, int target) {
        if (!subtyping.isAssignable(found, expected)) {
            throw TypeFault.mismatch(
                    "Type of " + area + " " + index + " does not match the stack map at " + target, expected, found);
        }
    }
}
