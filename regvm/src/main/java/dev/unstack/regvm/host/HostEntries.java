package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.FrameCode;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Links the trampolines of one shell: the ways in which host code comes into an interpreter. */
public final class HostEntries implements Gate.Linker {
    static final String ENTER = "enter";
    static final String BEGIN = "begin";
    static final String RESUME = "resume";

    private static final String ENTRY = Type.getInternalName(Entry.class);

    /** Generated code by erased descriptor and first slot. It belongs to no VM. */
    private static final Map<String, MethodHandle> FRAME_FILLERS = new ConcurrentHashMap<>();

    private final GuestClass guest;

    HostEntries(GuestClass guest) {
        this.guest = guest;
    }

    @Override
    public CallSite link(String request, MethodType type, int index) {
        return switch (request) {
            case ENTER -> guest.methods().get(index).hostEntry();
            case BEGIN -> {
                GuestMethod constructor = guest.methods().get(index);
                var entry = new Entry(constructor, new ShellConstructor(constructor.info()));
                yield new ConstantCallSite(
                        frameFiller(type.toMethodDescriptorString(), 1).bindTo(entry));
            }
            case RESUME -> new ConstantCallSite(Handles.find(Construction.class, "resume"));

            default -> throw new IllegalArgumentException("no shell makes the request " + request);
        };
    }

    /** A handle of the method's erased type that interprets it. */
    public static MethodHandle interpreting(GuestMethod method) {
        return frameFiller(method.erasedDescriptor(), 0).bindTo(new Entry(method, null));
    }

    private static MethodHandle frameFiller(String erased, int firstSlot) {
        return FRAME_FILLERS.computeIfAbsent(erased + firstSlot, key -> generate(erased, firstSlot));
    }

    /** Generates {@code static R enter(Entry entry, A a, B b)}, which copies its arguments into a frame and runs it. */
    private static MethodHandle generate(String erased, int firstSlot) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL, ENTRY + "$Filler", null, Descriptors.OBJECT, null);
        MethodVisitor code = out.visitMethod(ACC_STATIC, ENTER, "(L" + ENTRY + ";" + erased.substring(1), null, null);
        int frame = Type.getArgumentsAndReturnSizes(erased) >> 2;
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKEVIRTUAL, ENTRY, "newFrame", "()L" + FrameCode.FRAME + ";", false);
        code.visitVarInsn(ASTORE, frame);
        int offset = 0;
        for (Type parameter : Type.getArgumentTypes(erased)) {
            FrameCode.store(code, frame, firstSlot + offset, parameter, 1 + offset);
            offset += parameter.getSize();
        }
        code.visitVarInsn(ALOAD, 0);
        code.visitVarInsn(ALOAD, frame);
        code.visitMethodInsn(INVOKEVIRTUAL, ENTRY, "run", "(L" + FrameCode.FRAME + ";)V", false);
        Type result = Type.getReturnType(erased);
        if (result.getSort() != Type.VOID) {
            FrameCode.load(code, frame, 0, result);
        }
        code.visitVarInsn(ALOAD, frame);
        code.visitMethodInsn(INVOKEVIRTUAL, FrameCode.FRAME, "release", "()V", false);
        code.visitInsn(result.getOpcode(IRETURN));
        code.visitMaxs(4, frame + 1);
        try {
            MethodType type = Descriptors.typeOf(erased).insertParameterTypes(0, Entry.class);
            return MethodHandles.lookup()
                    .findStatic(Classes.defineHidden(MethodHandles.lookup(), out.toByteArray()), ENTER, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated entry lacks its method", e);
        }
    }

    /** What generated code calls. A record, because HotSpot then treats its fields as constants. */
    record Entry(GuestMethod method, @Nullable ShellConstructor plan) {
        Frame newFrame() {
            return Interpreter.newEntryFrame(method);
        }

        void run(Frame frame) throws Throwable {
            if (plan == null) {
                Interpreter.run(method, frame);
            } else {
                Construction.begin(method, plan, frame);
            }
        }
    }
}
