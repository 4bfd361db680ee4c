package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.translator.classfile.Constant;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The class that the JDK spins for a reference such as {@code System::exit} calls the method itself, and would pass by
 * its {@link Substitutions substitute}. Such a reference is pointed at a bridge instead.
 */
final class MethodReferences {
    private static final String BRIDGE = "call";

    private MethodReferences() {}

    /** See {@link VirtualMachine#lambdaBody}. */
    static MethodHandle implementation(
            GuestClass caller, Constant.Handle constant, MethodHandle resolved, MethodType site) {
        Class<?> named = caller.pool().load(constant.owner());
        MethodHandle substitute =
                switch (constant.kind()) {
                    case H_NEWINVOKESPECIAL -> Substitutions.ofConstructor(caller, resolved);
                    case H_INVOKESPECIAL -> null;
                    default -> Substitutions.of(caller, named, constant.name(), constant.descriptor());
                };
        if (substitute == null) {
            return resolved;
        }
        MethodType type = resolved.type()
                .dropParameterTypes(0, site.parameterCount())
                .insertParameterTypes(0, site.parameterList());
        return bridge(caller, substitute.asType(type));
    }

    /** A static method that calls a handle. The metafactory takes nothing less. */
    static MethodHandle bridge(GuestClass caller, MethodHandle target) {
        String name = caller.name()
                .concat("$$Reference")
                .concat(Long.toString(
                        Shells.of(VirtualMachine.of(caller), caller.type().getClassLoader())
                                .newSerialNumber()));
        String descriptor = target.type().toMethodDescriptorString();
        var out = new ClassWriter(0);
        out.visit(V17, ACC_FINAL | ACC_SYNTHETIC, name, null, Descriptors.OBJECT, null);
        out.visitSource(ShellWriter.SOURCE_MARK, null);
        MethodVisitor code = out.visitMethod(ACC_STATIC, BRIDGE, descriptor, null, null);
        int slots = Descriptors.loadParameters(code, descriptor, 0);
        Gate.emitCall(code, BRIDGE, descriptor, 0);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(slots + 2, slots);
        Class<?> bridge = Classes.define(
                caller.type().getClassLoader(),
                name,
                out.toByteArray(),
                caller.type().getProtectionDomain());
        Classes.attach(bridge, (Gate.Linker) (request, type, index) -> new ConstantCallSite(target));
        try {
            return caller.lookup().findStatic(bridge, BRIDGE, target.type());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated bridge lacks its method", e);
        }
    }
}
