package dev.unstack.regvm.jdk;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.JdkNamespace;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.MethodRef;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes again the class that {@code LambdaMetafactory} has made for a call site, since it has no file. The objects are
 * still of the real class. Its methods load what was captured, convert the arguments, and call the target.
 */
final class LambdaAdapter {
    // The arguments of both bootstrap methods.
    private static final int TARGET = 1;
    private static final int INSTANTIATED = 2;

    private static final String FACTORY = "make$";

    private static final Map<String, Type> PRIMITIVE_OF_BOX = Map.of(
            "java/lang/Boolean", Type.BOOLEAN_TYPE,
            "java/lang/Character", Type.CHAR_TYPE,
            "java/lang/Byte", Type.BYTE_TYPE,
            "java/lang/Short", Type.SHORT_TYPE,
            "java/lang/Integer", Type.INT_TYPE,
            "java/lang/Long", Type.LONG_TYPE,
            "java/lang/Float", Type.FLOAT_TYPE,
            "java/lang/Double", Type.DOUBLE_TYPE);

    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final DynamicRef site;
    private final Constant.Handle target;
    private final Type self;
    private final Type[] captured;

    private LambdaAdapter(GuestClass caller, DynamicRef site) {
        this.site = site;
        this.target = (Constant.Handle) site.arguments().get(TARGET);
        this.self = Type.getObjectType(caller.name() + "$$Lambda");
        this.captured = Type.getArgumentTypes(site.descriptor());
    }

    static boolean fits(DynamicRef site) {
        return site.bootstrap().owner().equals("java/lang/invoke/LambdaMetafactory")
                && site.arguments().size() > INSTANTIATED
                && site.arguments().get(TARGET) instanceof Constant.Handle
                && site.arguments().stream().noneMatch(Constant.Dynamic.class::isInstance);
    }

    /** The method that the lambda calls; null if only the caller itself may, as it may a method of its superclass. */
    static @Nullable RuntimeMethod target(GuestClass caller, DynamicRef site) {
        var handle = (Constant.Handle) site.arguments().get(TARGET);
        RuntimeMethod method = caller.pool()
                .resolveMethod(new MethodRef(handle.owner(), handle.name(), handle.descriptor(), handle.isInterface()));
        return method.isProtected() || (handle.kind() == H_INVOKESPECIAL && !method.isPrivate()) ? null : method;
    }

    /** Adds the adapter. Returns a method that makes an instance, or null if the call site always gives the same. */
    static @Nullable GuestMethod of(JdkNamespace classes, GuestClass caller, DynamicRef site, MethodHandle factory) {
        ClassFile file = ClassFile.parse(new LambdaAdapter(caller, site).write());
        return classes.addLambda(caller, classMadeBy(factory), file).declaredMethod(FACTORY, site.descriptor());
    }

    /** Makes an instance, which does nothing but keep its arguments. */
    private static Class<?> classMadeBy(MethodHandle factory) {
        @Nullable Object[] zeros = new Object[factory.type().parameterCount()];
        for (int i = 0; i < zeros.length; i++) {
            zeros[i] = Array.get(Array.newInstance(factory.type().parameterType(i), 1), 0);
        }
        try {
            return Objects.requireNonNull(Handles.call(factory, zeros)).getClass();
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    private byte[] write() {
        out.visit(V17, ACC_FINAL, self.getInternalName(), null, Descriptors.OBJECT, null);
        for (int i = 0; i < captured.length; i++) {
            out.visitField(ACC_PRIVATE, field(i), captured[i].getDescriptor(), null, null);
        }
        if (captured.length > 0) {
            writeFactory();
        }
        // The interface's method comes first, and any bridges last.
        Set<String> descriptors = new LinkedHashSet<>();
        for (int i = 0; i < site.arguments().size(); i++) {
            if (i != INSTANTIATED && site.arguments().get(i) instanceof Constant.OfMethodType type) {
                descriptors.add(type.descriptor());
            }
        }
        descriptors.forEach(descriptor -> writeCall(new Method(site.name(), descriptor)));
        return out.toByteArray();
    }

    private static String field(int index) {
        return "arg$" + (index + 1);
    }

    private void writeFactory() {
        var code = new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.descriptor()), null, null, out);
        code.newInstance(self);
        code.dup();
        code.invokeConstructor(Type.getType(Object.class), Method.getMethod("void <init> ()"));
        for (int i = 0; i < captured.length; i++) {
            code.dup();
            code.loadArg(i);
            code.putField(self, field(i), captured[i]);
        }
        code.returnValue();
        code.endMethod();
    }

    private void writeCall(Method method) {
        var code = new GeneratorAdapter(ACC_PUBLIC, method, null, null, out);
        Type owner = Type.getObjectType(target.owner());
        boolean constructs = target.kind() == H_NEWINVOKESPECIAL;
        List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.descriptor())));
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        } else if (target.kind() != H_INVOKESTATIC) {
            parameters.add(0, owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(self, field(i), captured[i]);
        }
        Type[] given = method.getArgumentTypes();
        Type[] instantiated =
                Type.getArgumentTypes(((Constant.OfMethodType) site.arguments().get(INSTANTIATED)).descriptor());
        for (int i = 0; i < given.length; i++) {
            code.loadArg(i);
            convert(code, given[i], instantiated[i]);
            convert(code, instantiated[i], parameters.get(captured.length + i));
        }
        code.visitMethodInsn(opcode(), target.owner(), target.name(), target.descriptor(), target.isInterface());
        if (method.getReturnType().getSort() != Type.VOID) {
            convert(code, constructs ? owner : Type.getReturnType(target.descriptor()), method.getReturnType());
        }
        code.returnValue();
        code.endMethod();
    }

    private int opcode() {
        return switch (target.kind()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        };
    }

    /** The conversions in the table of {@code LambdaMetafactory}. */
    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (!Descriptors.isReference(from)) {
            Type primitive = Descriptors.isReference(to) ? primitiveOf(to, from) : to;
            code.cast(from, primitive);
            if (Descriptors.isReference(to)) {
                code.valueOf(primitive);
            }
        } else if (Descriptors.isReference(to)) {
            code.checkCast(to);
        } else if (primitiveOf(from, to).getSort() == Type.CHAR) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (to.getSort() == Type.BOOLEAN) {
            code.unbox(to);
        } else {
            Type number = Type.getType(Number.class);
            boolean isBox = PRIMITIVE_OF_BOX.containsKey(from.getInternalName());
            if (!isBox) {
                code.checkCast(number);
            }
            code.invokeVirtual(isBox ? from : number, new Method(to.getClassName() + "Value", "()" + to));
        }
    }

    private static Type primitiveOf(Type box, Type otherwise) {
        return PRIMITIVE_OF_BOX.getOrDefault(box.getInternalName(), otherwise);
    }
}
