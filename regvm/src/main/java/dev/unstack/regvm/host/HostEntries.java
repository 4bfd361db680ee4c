package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.DirectCalls;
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
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Links the trampolines of one shell: the ways in which host code comes into an interpreter. */
public final class HostEntries implements Gate.Linker {
    static final String ENTER = "enter";
    static final String DIRECT = "direct";
    static final String BEGIN = "begin";
    static final String RESUME = "resume";

    private static final String ENTRY = Type.getInternalName(Entry.class);

    /** Generated code by erased descriptor and first slot. It belongs to no VM. */
    private static final Map<String, MethodHandle> FRAME_FILLERS = new ConcurrentHashMap<>();

    private static final Map<String, Class<?>> DIRECT_FILLERS = new ConcurrentHashMap<>();

    private final GuestClass guest;

    HostEntries(GuestClass guest) {
        this.guest = guest;
    }

    @Override
    public CallSite link(String request, MethodType type, int index) {
        return switch (request) {
            case ENTER -> guest.methods().get(index).hostEntry();
            case DIRECT -> directEntryOf(guest.methods().get(index));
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

    /** The site that gives the object through which {@link DirectCalls} reach a method. */
    public static MutableCallSite directEntryOf(GuestMethod method) {
        return method.directEntry(HostEntries::interpretingDirectly);
    }

    private static Object interpretingDirectly(GuestMethod method) {
        Class<?> type = DIRECT_FILLERS.computeIfAbsent(method.erasedDescriptor(), HostEntries::generateDirect);
        return Classes.instanceWith(type, "entry", new Entry(method, null));
    }

    private static MethodHandle frameFiller(String erased, int firstSlot) {
        return FRAME_FILLERS.computeIfAbsent(erased + firstSlot, key -> generate(erased, firstSlot));
    }

    /** Generates {@code static R enter(Entry entry, A a, B b)}. */
    private static MethodHandle generate(String erased, int firstSlot) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL, ENTRY + "$Filler", null, Descriptors.OBJECT, null);
        fillAndRun(
                out.visitMethod(ACC_STATIC, ENTER, "(L" + ENTRY + ";" + erased.substring(1), null, null),
                erased,
                firstSlot);
        try {
            MethodType type = Descriptors.typeOf(erased).insertParameterTypes(0, Entry.class);
            Lookup here = MethodHandles.lookup();
            return here.findStatic(Classes.defineHidden(here, out.toByteArray()), ENTER, type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated entry lacks its method", e);
        }
    }

    /** Generates the same as an instance method, with the entry in a field. */
    private static Class<?> generateDirect(String erased) {
        var out = new ClassWriter(0);
        String name = ENTRY + "$DirectFiller";
        out.visit(V17, ACC_FINAL, name, null, Descriptors.OBJECT, new String[] {DirectCalls.interfaceFor(erased)});
        out.visitField(0, "entry", "L" + ENTRY + ";", null, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, DirectCalls.METHOD, erased, null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, name, "entry", "L" + ENTRY + ";");
        code.visitVarInsn(ASTORE, 0);
        fillAndRun(code, erased, 0);
        return Classes.defineHidden(MethodHandles.lookup(), out.toByteArray());
    }

    /** Writes code that moves its arguments into a frame, and runs the entry that is in local 0. */
    private static void fillAndRun(MethodVisitor code, String erased, int firstSlot) {
        int frame = Type.getArgumentsAndReturnSizes(erased) >> 2;
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKEVIRTUAL, ENTRY, "newFrame", "()L" + FrameCode.FRAME + ";", false);
        code.visitVarInsn(ASTORE, frame);
        int offset = 0;
        for (Type parameter : Type.getArgumentTypes(erased)) {
            FrameCode.store(code, frame, firstSlot + offset, parameter, 1 + offset);
            offset += parameter.getSize();
        }
        DirectCalls.clearParameters(code, erased, 1);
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
