package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.FrameCode;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The constructor of a shell, which runs when the JDK constructs a guest. The host insists that it make the {@code
 * super(...)} or {@code this(...)} call itself, so it cannot be one trampoline:
 *
 * <pre>{@code
 * Object[] paused = begin(arguments);    // the engine runs up to that call, on a stand-in for this
 * this.early = paused[...];              // fields written so far, such as this$0
 * super(paused[...], ...);               // whichever call the engine reached
 * resume(paused, this);                  // the engine runs the rest
 * }</pre>
 *
 * The array holds the {@link Construction}, the number of the call, the early fields and the arguments, in that order.
 */
final class ShellConstructor {
    static final int CALL_NUMBER = 1;
    static final int FIRST_VALUE = 2;

    private static final String PAUSED = "[Ljava/lang/Object;";

    private final MethodInfo method;
    private final List<MethodRef> calls = new ArrayList<>();
    private final List<Integer> callLines = new ArrayList<>();
    private final List<FieldInfo> earlyFields = new ArrayList<>();

    /** Finds every call that might be the delegating one. Those that are not do no harm: they are never chosen. */
    ShellConstructor(MethodInfo method) {
        this.method = method;
        ClassFile owner = method.owner();
        Bytecode code = method.requireCode();
        Set<FieldInfo> written = new LinkedHashSet<>();
        try {
            for (int offset = 0; offset < code.length(); offset = Math.max(code.next(offset), offset + 1)) {
                if (code.u1(offset) == PUTFIELD) {
                    FieldRef ref = owner.pool().fieldRef(code.poolIndex(offset));
                    FieldInfo field = owner.field(ref.name(), ref.descriptor());
                    if (ref.owner().equals(owner.name()) && field != null && !field.isStatic()) {
                        written.add(field);
                    }
                } else if (code.u1(offset) == INVOKESPECIAL) {
                    addCall(owner.pool().methodRef(code.poolIndex(offset)), code.lineAt(offset), written);
                }
            }
        } catch (RuntimeException malformed) {
            // The code is not verified yet. It will fail verification, and so never get as far as a call.
            calls.clear();
        }
    }

    /**
     * Whether anyone could tell if the real {@code super()} came first. The constructor of {@code Object} only
     * registers a finaliser, which must not run if the guest's code throws before that.
     */
    static boolean isNeededFor(MethodInfo constructor) {
        ClassFile owner = constructor.owner();
        boolean extendsRoot =
                Descriptors.OBJECT.equals(owner.superName()) || "java/lang/Record".equals(owner.superName());
        return !extendsRoot
                || owner.method("finalize", "()V") != null
                || !(owner.isFinal() || callsSuperAtOnce(constructor));
    }

    /** Whether the code does no more than store arguments in fields before it calls a constructor without any. */
    private static boolean callsSuperAtOnce(MethodInfo constructor) {
        Bytecode code = constructor.requireCode();
        try {
            int offset = 0;
            int operation = code.operation(offset);
            while ((operation >= ILOAD && operation <= ALOAD) || operation == PUTFIELD) {
                offset = code.next(offset);
                operation = code.operation(offset);
            }
            return operation == INVOKESPECIAL
                    && constructor
                            .owner()
                            .pool()
                            .methodRef(code.poolIndex(offset))
                            .descriptor()
                            .equals("()V");
        } catch (RuntimeException malformed) {
            return true;
        }
    }

    private void addCall(MethodRef call, int line, Set<FieldInfo> writtenSoFar) {
        ClassFile owner = method.owner();
        boolean mayDelegate = call.owner().equals(owner.name()) || call.owner().equals(owner.superName());
        if (call.isConstructor() && mayDelegate && !calls.contains(call)) {
            calls.add(call);
            callLines.add(line);
            earlyFields.clear();
            earlyFields.addAll(writtenSoFar);
        }
    }

    List<MethodRef> calls() {
        return calls;
    }

    List<FieldInfo> earlyFields() {
        return earlyFields;
    }

    void write(MethodVisitor code, ShellCasts casts) {
        markLine(code, StackView.NO_LINE);
        int paused = Descriptors.loadParameters(code, method.descriptor(), 1);
        String parameters = Descriptors.erase(method.descriptor(), false);
        Gate.emitCall(code, HostEntries.BEGIN, parameters.replace(")V", ")Ljava/lang/Object;"), method.index());
        code.visitTypeInsn(CHECKCAST, PAUSED);
        code.visitVarInsn(ASTORE, paused);
        for (int i = 0; i < earlyFields.size(); i++) {
            FieldInfo field = earlyFields.get(i);
            code.visitVarInsn(ALOAD, 0);
            loadValue(code, casts, paused, FIRST_VALUE + i, Type.getType(field.descriptor()));
            code.visitFieldInsn(PUTFIELD, method.owner().name(), field.name(), field.descriptor());
        }
        int maxStack = 4;
        for (int number = 0; number < calls.size(); number++) {
            writeCall(code, casts, paused, number);
            maxStack = Math.max(
                    maxStack,
                    3 + (Type.getArgumentsAndReturnSizes(calls.get(number).descriptor()) >> 2));
        }
        code.visitInsn(ACONST_NULL);
        code.visitInsn(ATHROW);
        code.visitMaxs(Math.max(maxStack, paused), paused + 1);
    }

    private void writeCall(MethodVisitor code, ShellCasts casts, int paused, int number) {
        MethodRef call = calls.get(number);
        var otherCall = new Label();
        loadValue(code, casts, paused, CALL_NUMBER, Type.INT_TYPE);
        code.visitIntInsn(SIPUSH, number);
        code.visitJumpInsn(IF_ICMPNE, otherCall);
        code.visitVarInsn(ALOAD, 0);
        int index = FIRST_VALUE + earlyFields.size();
        for (Type parameter : Type.getArgumentTypes(call.descriptor())) {
            loadValue(code, casts, paused, index++, parameter);
        }
        // While the real call runs, this frame is all that a stack trace has of the guest constructor.
        markLine(code, callLines.get(number));
        code.visitMethodInsn(INVOKESPECIAL, call.owner(), call.name(), call.descriptor(), false);
        markLine(code, StackView.NO_LINE);
        code.visitVarInsn(ALOAD, paused);
        code.visitVarInsn(ALOAD, 0);
        Gate.emitCall(code, HostEntries.RESUME, "(Ljava/lang/Object;Ljava/lang/Object;)V", 0);
        code.visitInsn(RETURN);

        code.visitLabel(otherCall);
        if (number == 0) {
            code.visitFrame(F_APPEND, 1, new Object[] {PAUSED}, 0, null);
        } else {
            code.visitFrame(F_SAME, 0, null, 0, null);
        }
    }

    private static void markLine(MethodVisitor code, int line) {
        var here = new Label();
        code.visitLabel(here);
        code.visitLineNumber(Math.max(line, StackView.NO_LINE), here);
    }

    private void loadValue(MethodVisitor code, ShellCasts casts, int paused, int index, Type type) {
        code.visitVarInsn(ALOAD, paused);
        code.visitIntInsn(SIPUSH, index);
        code.visitInsn(AALOAD);
        if (Descriptors.isReference(type)) {
            casts.emit(code, method.owner(), type);
        } else {
            // A primitive travels as its bits in a frame slot.
            Gate.emitUnboxing(code);
            FrameCode.fromBits(code, type);
        }
    }
}
