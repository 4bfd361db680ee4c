package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.host.CompiledLines;
import dev.unstack.regvm.host.Gate;
import dev.unstack.regvm.host.Introductions;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.ir.Origin;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The class that holds one compiled method, with the constants and call sites that its code refers to. Its frames
 * show in host stack traces, where each line number stands for a {@link Location}. For a hidden class it is hidden too,
 * so that both can be unloaded.
 */
final class CompiledClass {
    private static final int MAX_LINES = 0xFFFF;

    // What ASM may spend on stack maps. Its defaults are too low for the dispatch loop of a guest's own interpreter.
    private static final int MAX_FRAME_BYTES = 64 << 20;
    private static final long MAX_FRAME_OPERATIONS = 2_000_000_000;

    private final Unit unit;
    private final MethodNode method;
    private final List<Object> constants = new ArrayList<>();
    private final List<Class<?>> constantTypes = new ArrayList<>();
    private final List<Supplier<CallSite>> sites = new ArrayList<>();
    private final List<Location> locations = new ArrayList<>();
    private final IdentityHashMap<Origin, Integer> lines = new IdentityHashMap<>();

    CompiledClass(Unit unit) {
        this.unit = unit;
        this.method = new MethodNode(
                ACC_PUBLIC | ACC_STATIC, unit.methodName(), unit.type.toMethodDescriptorString(), null, null);
    }

    MethodVisitor code() {
        return method;
    }

    /** Whether no instruction has been written since a label. */
    boolean endsWith(Label label) {
        AbstractInsnNode last = method.instructions.getLast();
        while (last != label.info && last.getOpcode() < 0) {
            last = last.getPrevious();
        }
        return last == label.info;
    }

    /** Pushes an object from a static final field, which HotSpot takes for a constant. */
    void pushConstant(Object value, Class<?> type) {
        int index = 0;
        while (index < constants.size() && (constants.get(index) != value || constantTypes.get(index) != type)) {
            index++;
        }
        if (index == constants.size()) {
            constants.add(value);
            constantTypes.add(type);
        }
        method.visitFieldInsn(GETSTATIC, unit.className, fieldName(index), type.descriptorString());
    }

    private static String fieldName(int index) {
        return "constant" + index;
    }

    /** Calls a site, which is made when the call first runs. */
    void callSite(String descriptor, Supplier<CallSite> site) {
        Gate.emitCall(method, "site", descriptor, sites.size());
        sites.add(site);
    }

    /** Says which bytecode of the guest's the code that follows stands for. */
    void markOrigin(Origin origin) {
        Integer line = lines.get(origin);
        if (line == null) {
            locations.add(RegisterMethod.locationOf(origin));
            line = locations.size();
            lines.put(origin, line);
        }
        var here = new Label();
        method.visitLabel(here);
        method.visitLineNumber(Math.min(line, MAX_LINES), here);
    }

    CompiledMethod define() {
        GuestClass owner = unit.method.owner();
        var size = new CodeSizeEvaluator(null);
        method.accept(size);
        byte[] bytes = toBytes();
        String name = unit.className.replace('/', '.');
        CompiledLines known = CompiledLines.register(name, owner, List.copyOf(locations));
        Introductions.forCodeBeside(owner, bytes);
        Class<?> holder = owner.type().isHidden()
                ? Classes.defineHidden(owner.lookup(), bytes)
                : Classes.define(
                        owner.type().getClassLoader(), name, bytes, owner.type().getProtectionDomain());
        Classes.attach(holder, new Sites(List.copyOf(sites), known));
        Classes.initialise(holder);
        for (int index = 0; index < constants.size(); index++) {
            ByOffset.putReference(holder, ByOffset.offsetOf(holder, fieldName(index)), constants.get(index));
        }
        Object direct = unit.takesDirectCalls ? Classes.allocateGenerated(holder) : null;
        return new CompiledMethod(
                holder, unit.methodName(), unit.type, erasedHandle(holder), direct, size.getMinSize());
    }

    private byte[] toBytes() {
        boolean isTrusted = unit.names.isTrusted();
        var out = new ClassWriter(isTrusted ? ClassWriter.COMPUTE_MAXS : ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                return Descriptors.OBJECT;
            }
        };
        out.setComputeLimits(MAX_FRAME_BYTES, MAX_FRAME_OPERATIONS);
        String base = isTrusted ? Intrinsics.TRUSTED_BASE : Descriptors.OBJECT;
        String[] interfaces =
                unit.takesDirectCalls ? new String[] {DirectCalls.interfaceFor(unit.method.erasedDescriptor())} : null;
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, unit.className, null, base, interfaces);
        if (unit.takesDirectCalls) {
            writeDirectEntry(out);
        }
        for (int index = 0; index < constants.size(); index++) {
            String descriptor = constantTypes.get(index).descriptorString();
            out.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, fieldName(index), descriptor, null, null);
        }
        try {
            method.accept(out);
            return out.toByteArray();
        } catch (MethodTooLargeException | ClassTooLargeException | LimitExceededException e) {
            throw new NotCompilableException("it is too large");
        }
    }

    private void writeDirectEntry(ClassWriter out) {
        String erased = unit.method.erasedDescriptor();
        MethodVisitor code = out.visitMethod(ACC_PUBLIC, DirectCalls.METHOD, erased, null, null);
        int slot = 1;
        for (Class<?> parameter : unit.type.parameterList()) {
            Type type = Type.getType(parameter);
            code.visitVarInsn(type.getOpcode(ILOAD), slot);
            // Even where nothing is verified: once HotSpot has inlined the call, this is all that it knows of the type.
            Descriptors.castFromErased(code, type);
            slot += type.getSize();
        }
        DirectCalls.clearParameters(code, erased, 1);
        code.visitMethodInsn(
                INVOKESTATIC, unit.className, unit.methodName(), unit.type.toMethodDescriptorString(), false);
        code.visitInsn(Type.getReturnType(erased).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    private MethodHandle erasedHandle(Class<?> holder) {
        try {
            MethodHandle exact = Handles.trustedLookup().findStatic(holder, unit.methodName(), unit.type);
            // Verified code passes only arguments that fit, so there is no need to cast them again.
            return unit.vm().options().distrustsCode()
                    ? Descriptors.erase(exact)
                    : Handles.retype(exact, unit.type.erase());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a compiled class lacks its method", e);
        }
    }

    /** It is attached to the class, and so keeps its lines known. */
    private record Sites(List<Supplier<CallSite>> sites, CompiledLines lines) implements Gate.Linker {
        @Override
        public CallSite link(String request, MethodType type, int index) {
            return sites.get(index).get();
        }
    }
}
