package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;

/**
 * The only class of ours that generated code names. A guest's own class loader may see nothing but {@code java.*}, so
 * the gate is generated into {@code java.lang}. It holds no state of any VM: a shell finds its VM through its loader.
 */
public final class Gate {
    /** Decides what the {@code invokedynamic} instructions of one generated class call. */
    public interface Linker {
        CallSite link(String request, MethodType type, int index);
    }

    static final String NAME = Classes.nameInJavaLang("Gate");

    private static final MethodType LINK =
            MethodType.methodType(CallSite.class, Lookup.class, String.class, MethodType.class, int.class);
    private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";
    private static final String CONSUMER = "Ljava/util/function/Consumer;";
    private static final String FUNCTION = "Ljava/util/function/Function;";
    private static final String ANSWER = "(Ljava/lang/String;)Ljava/lang/Class;";
    private static final String BITS = "(Ljava/lang/Object;)J";
    private static final Handle BOOTSTRAP =
            new Handle(H_INVOKESTATIC, NAME, "link", LINK.toMethodDescriptorString(), false);

    static {
        Class<?> gate = Classes.define(null, NAME, generate(), null);
        ByOffset.putReference(gate, ByOffset.offsetOf(gate, "linker"), linkHandle());
        ByOffset.putReference(gate, ByOffset.offsetOf(gate, "initialiser"), new Initialiser());
        ByOffset.putReference(gate, ByOffset.offsetOf(gate, "answerer"), new Answerer());
    }

    private Gate() {}

    /** Emits a call that the {@link Linker} of the calling class will link. */
    public static void emitCall(MethodVisitor code, String request, String descriptor, int index) {
        code.visitInvokeDynamicInsn(request, descriptor, BOOTSTRAP, index);
    }

    /** Emits a call that runs the guest initialiser of the class on the stack. It runs once, so it is not linked. */
    static void emitInitialise(MethodVisitor code) {
        code.visitMethodInsn(INVOKESTATIC, NAME, "initialise", "(Ljava/lang/Class;)V", false);
    }

    /** Emits a call that turns the name on the stack into the {@link Introductions#answer} for it. */
    static void emitAnswer(MethodVisitor code) {
        code.visitMethodInsn(INVOKESTATIC, NAME, "answer", ANSWER, false);
    }

    /** Emits a call that unboxes a long. To name its class would make the JVM ask the shell's loader for that. */
    static void emitUnboxing(MethodVisitor code) {
        code.visitMethodInsn(INVOKESTATIC, NAME, "bits", BITS, false);
    }

    static CallSite link(Lookup caller, String request, MethodType type, int index) {
        Class<?> generated = caller.lookupClass();
        Linker linker =
                Classes.attachmentOf(generated) instanceof Linker own ? own : new HostEntries(guestOf(generated));
        return linker.link(request, type, index);
    }

    private static GuestClass guestOf(Class<?> shell) {
        GuestClass guest = Namespace.guestOf(shell);
        if (guest == null) {
            throw new IllegalStateException(shell + " calls the gate, but is not a shell");
        }
        return guest;
    }

    private static MethodHandle linkHandle() {
        try {
            return MethodHandles.lookup().findStatic(Gate.class, "link", LINK);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Gate.link", e);
        }
    }

    private static byte[] generate() {
        var gate = new ClassWriter(0);
        gate.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, NAME, null, "java/lang/Object", null);
        gate.visitField(ACC_PRIVATE | ACC_STATIC, "linker", HANDLE, null, null);
        gate.visitField(ACC_PRIVATE | ACC_STATIC, "initialiser", CONSUMER, null, null);

        MethodVisitor link = gate.visitMethod(ACC_PUBLIC | ACC_STATIC, "link", BOOTSTRAP.getDesc(), null, null);
        link.visitFieldInsn(GETSTATIC, NAME, "linker", HANDLE);
        link.visitVarInsn(ALOAD, 0);
        link.visitVarInsn(ALOAD, 1);
        link.visitVarInsn(ALOAD, 2);
        link.visitVarInsn(ILOAD, 3);
        link.visitMethodInsn(INVOKEVIRTUAL, Descriptors.METHOD_HANDLE, "invokeExact", BOOTSTRAP.getDesc(), false);
        link.visitInsn(ARETURN);
        link.visitMaxs(5, 4);

        MethodVisitor initialise =
                gate.visitMethod(ACC_PUBLIC | ACC_STATIC, "initialise", "(Ljava/lang/Class;)V", null, null);
        initialise.visitFieldInsn(GETSTATIC, NAME, "initialiser", CONSUMER);
        initialise.visitVarInsn(ALOAD, 0);
        initialise.visitMethodInsn(
                INVOKEINTERFACE, "java/util/function/Consumer", "accept", "(Ljava/lang/Object;)V", true);
        initialise.visitInsn(RETURN);
        initialise.visitMaxs(2, 1);
        writeAnswer(gate);
        writeUnboxing(gate);
        return gate.toByteArray();
    }

    private static void writeAnswer(ClassWriter gate) {
        gate.visitField(ACC_PRIVATE | ACC_STATIC, "answerer", FUNCTION, null, null);
        MethodVisitor code = gate.visitMethod(ACC_PUBLIC | ACC_STATIC, "answer", ANSWER, null, null);
        code.visitFieldInsn(GETSTATIC, NAME, "answerer", FUNCTION);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(
                INVOKEINTERFACE,
                "java/util/function/Function",
                "apply",
                "(Ljava/lang/Object;)Ljava/lang/Object;",
                true);
        code.visitTypeInsn(CHECKCAST, "java/lang/Class");
        code.visitInsn(ARETURN);
        code.visitMaxs(2, 1);
    }

    private static void writeUnboxing(ClassWriter gate) {
        MethodVisitor code = gate.visitMethod(ACC_PUBLIC | ACC_STATIC, "bits", BITS, null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(CHECKCAST, "java/lang/Long");
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
        code.visitInsn(LRETURN);
        code.visitMaxs(2, 1);
    }

    private static final class Answerer implements Function<@Nullable String, @Nullable Class<?>> {
        @Override
        public @Nullable Class<?> apply(@Nullable String name) {
            return Introductions.answer(name);
        }
    }

    private static final class Initialiser implements Consumer<Class<?>> {
        @Override
        public void accept(Class<?> shell) {
            guestOf(shell).runInitialiser();
        }
    }
}
