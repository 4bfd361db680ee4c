package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.host.HostEntries;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.lift.Bytecodes;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Writes calls. One that is bound to a guest method goes straight to its compiled code, or if it has none yet, to the
 * call site that will be retargeted when it has. Any other is a plain instruction where it can be, so that HotSpot's
 * own inline caches and profiles serve it: a virtual call reaches the shell, whose trampoline HotSpot inlines.
 */
final class CallCode {
    private final Emitter out;

    CallCode(Emitter out) {
        this.out = out;
    }

    Class<?> call(Tree tree) {
        Unit unit = out.unit;
        Call call = unit.resolver.call(tree.instruction);
        RuntimeClass needed = call == null ? null : call.classToInitialise();
        if (call == null || (needed != null && !unit.mayAssumeInitialised(needed))) {
            return unlinked(tree);
        }
        GuestMethod callee = call.boundGuest();
        if (callee != null) {
            return bound(tree, callee);
        }
        List<Class<?>> parameters = unit.resolver.plainParameters(tree.instruction, call);
        if (parameters != null && unit.constructions.isPaired(tree.index)) {
            construct(tree, parameters);
            return Object.class;
        } else if (call.isEmpty) {
            out.operand(tree, 0);
            out.code.pop();
            return Object.class;
        } else if (parameters == null || call.method().isConstructor()) {
            unlinked(tree);
            return out.restore(tree, Type.getReturnType(call.descriptor()));
        }
        return plainly(tree, parameters);
    }

    private Class<?> unlinked(Tree tree) {
        MethodRef ref = tree.instruction.symbol().method();
        GuestMethod compiled = out.unit.method;
        // It cannot be known yet whether the callee lets go of an argument.
        boolean hasReceiver = tree.opcode() != Opcode.INVOKESTATIC;
        boolean passesObject = hasReceiver
                || Stream.of(Type.getArgumentTypes(ref.descriptor())).anyMatch(Descriptors::isReference);
        if (!out.unit.clearsLocals || ref.name().equals("<init>") || !passesObject) {
            return out.lazily(tree);
        }
        RegisterInstruction instruction = tree.instruction;
        out.operands(tree, 0);
        out.markOrigin(tree);
        handOver(tree);
        out.target.callSite(DirectCalls.TARGET_SITE, () -> LazySite.ofDirectTarget(compiled, instruction));
        DirectCalls.emitCall(out.code, Descriptors.erase(ref.descriptor(), hasReceiver));
        return Object.class;
    }

    /** Follows the pushing of a call's arguments. */
    private void handOver(Tree tree) {
        if (out.unit.clearsLocals) {
            out.locals.clearArguments(out.code, tree);
        }
    }

    private Class<?> plainly(Tree tree, List<Class<?>> parameters) {
        MethodRef ref = tree.instruction.symbol().method();
        pushArguments(tree, 0, parameters);
        handOver(tree);
        // A super call is plain only if the method is final.
        int opcode = tree.opcode() == Opcode.INVOKESPECIAL
                ? (ref.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL)
                : Bytecodes.bytecodeOf(tree.opcode());
        out.code.visitMethodInsn(opcode, ref.owner(), ref.name(), ref.descriptor(), ref.isInterface());
        return out.unit.names.declarable(Type.getReturnType(ref.descriptor()));
    }

    private void construct(Tree tree, List<Class<?>> parameters) {
        MethodRef ref = tree.instruction.symbol().method();
        out.markOrigin(tree);
        out.code.visitTypeInsn(NEW, ref.owner());
        out.code.dup();
        pushArguments(tree, 1, parameters);
        out.code.visitMethodInsn(INVOKESPECIAL, ref.owner(), ref.name(), ref.descriptor(), false);
        out.locals.store(out.code, (Register) tree.instruction.operand(0), parameters.get(0));
    }

    private void pushArguments(Tree tree, int first, List<Class<?>> parameters) {
        for (int index = first; index < parameters.size(); index++) {
            out.operand(tree, index, parameters.get(index));
        }
        out.markOrigin(tree);
    }

    private Class<?> bound(Tree tree, GuestMethod callee) {
        Unit unit = out.unit;
        if (callee == unit.method && !unit.isLoopEntry()) {
            return direct(tree, callee, unit.className, unit.methodName(), unit.type);
        }
        CompiledMethod compiled = unit.backend.installed(callee);
        if (compiled != null && canCallByName(compiled)) {
            return direct(tree, callee, Type.getInternalName(compiled.holder()), compiled.name(), compiled.type());
        }
        pushBoundArguments(tree, callee, Collections.nCopies(tree.instruction.operandCount(), Object.class));
        handOver(tree);
        if (callee.overwritesArgument()) {
            out.target.callSite(DirectCalls.TARGET_SITE, () -> HostEntries.directEntryOf(callee));
            DirectCalls.emitCall(out.code, callee.erasedDescriptor());
        } else {
            out.target.callSite(callee.erasedDescriptor(), callee::hostEntry);
        }
        return out.restore(tree, Type.getReturnType(callee.descriptor()));
    }

    private boolean canCallByName(CompiledMethod compiled) {
        Names names = out.unit.names;
        boolean canCall = compiled.holder().getClassLoader()
                == out.unit.method.owner().type().getClassLoader();
        for (Class<?> parameter : compiled.type().parameterList()) {
            canCall = canCall && names.canName(parameter);
        }
        return canCall;
    }

    private Class<?> direct(Tree tree, GuestMethod callee, String holder, String name, MethodType type) {
        pushBoundArguments(tree, callee, type.parameterList());
        handOver(tree);
        out.code.visitMethodInsn(INVOKESTATIC, holder, name, type.toMethodDescriptorString(), false);
        return type.returnType();
    }

    /** The callee is static now, so its receiver is checked here, once all the arguments have been computed. */
    private void pushBoundArguments(Tree tree, GuestMethod callee, List<Class<?>> parameters) {
        if (callee.isStatic() || callee.isConstructor() || isOnThis(tree)) {
            pushArguments(tree, 0, parameters);
            return;
        }
        out.cast(out.keptFirstOperand(tree), parameters.get(0));
        pushArguments(tree, 1, parameters);
        out.firstOperandAgain(tree);
        Intrinsics.checkNotNull(out.code);
    }

    private boolean isOnThis(Tree tree) {
        return !out.unit.method.isStatic()
                && tree.instruction.operand(0) instanceof Register receiver
                && receiver.number() == 0
                && out.unit.graph.keepsFirstParameter();
    }
}
