package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Producer;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.TypeDescriptor;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A record of two numbers. Its hash code is unspecified and its text holds names, so neither is ever shown. */
final class RecordClass {
    private static final String NAME = Types.PAIR.getInternalName();
    private static final Type EQUALS = Type.getMethodType(Type.BOOLEAN_TYPE, Types.OBJECT);
    private static final Handle OBJECT_METHODS = new Handle(
            Opcodes.H_INVOKESTATIC,
            "java/lang/runtime/ObjectMethods",
            "bootstrap",
            MethodType.methodType(
                            Object.class,
                            MethodHandles.Lookup.class,
                            String.class,
                            TypeDescriptor.class,
                            Class.class,
                            String.class,
                            MethodHandle[].class)
                    .toMethodDescriptorString(),
            false);

    private final ClassBuilder pair;
    private final List<Field> components;
    private final Routine constructor;

    private RecordClass(Choices choices, Declarations program) {
        pair = new ClassBuilder(choices, program, ACC_SUPER | ACC_FINAL | ACC_RECORD, Types.PAIR);
        Type second = choices.among(program.numericTypes());
        components = List.of(
                new Field(Types.PAIR, "first", Type.INT_TYPE, false), new Field(Types.PAIR, "second", second, false));
        constructor = new Routine(
                INVOKESPECIAL, Types.PAIR, "<init>", Type.getMethodType(Type.VOID_TYPE, Type.INT_TYPE, second), 1);
    }

    static ClassBuilder generate(Choices choices, Declarations program) {
        RecordClass record = new RecordClass(choices, program);
        record.generateConstructor();
        record.derive("toString", Type.getMethodType(Types.STRING));
        record.derive("hashCode", Type.getMethodType(Type.INT_TYPE));
        record.derive("equals", EQUALS);
        record.components.forEach(component -> program.producers().add(record.generateComponent(component)));
        if (choices.percent(30)) {
            program.producers().add(new Producer(Type.INT_TYPE, record::pushWhetherEqual));
        }
        return record.pair;
    }

    private void generateConstructor() {
        Body body = pair.open(ACC_PUBLIC, "<init>", constructor.signature());
        body.callSuperConstructor();
        components.forEach(component -> body.initialise(component, components.indexOf(component) + 1));
        body.finish();
    }

    private Producer generateComponent(Field component) {
        pair.writer()
                .visitRecordComponent(component.name(), component.type().getDescriptor(), null)
                .visitEnd();
        pair.declare(ACC_PRIVATE | ACC_FINAL, component);
        Routine accessor =
                new Routine(INVOKEVIRTUAL, Types.PAIR, component.name(), Type.getMethodType(component.type()), 1);
        Body getter = pair.open(ACC_PUBLIC, accessor.name(), accessor.signature());
        getter.code.load(0, Types.PAIR);
        getter.places.access(Opcodes.GETFIELD, component);
        getter.finish();
        return new Producer(component.type(), (body, depth) -> {
            body.references.construct(constructor, depth);
            body.calls.emit(accessor);
        });
    }

    /** One of the methods that the JDK derives from the components. */
    private void derive(String name, Type signature) {
        Body body = pair.open(ACC_PUBLIC | ACC_FINAL, name, signature);
        Type[] operands = Lists.mutable
                .of(Types.PAIR)
                .withAll(List.of(signature.getArgumentTypes()))
                .toArray(new Type[0]);
        for (Type operand : operands) {
            body.load(body.declare(operand, false));
        }
        String descriptor = Type.getMethodDescriptor(signature.getReturnType(), operands);
        body.code.visitInvokeDynamicInsn(
                name, descriptor, OBJECT_METHODS, Types.PAIR, "first;second", getter(0), getter(1));
        body.finish();
    }

    private Handle getter(int index) {
        Field component = components.get(index);
        return new Handle(
                Opcodes.H_GETFIELD, NAME, component.name(), component.type().getDescriptor(), false);
    }

    private void pushWhetherEqual(Body body, int depth) {
        body.references.construct(constructor, depth);
        body.references.construct(constructor, 0);
        body.calls.emit(new Routine(INVOKEVIRTUAL, Types.PAIR, "equals", EQUALS, 1));
    }
}
