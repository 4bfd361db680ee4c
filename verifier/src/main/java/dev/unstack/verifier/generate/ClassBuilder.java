package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.unstack.verifier.bytecode.FrameComputingWriter;
import dev.unstack.verifier.generate.Declarations.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** One class of the program, which takes fields and methods until it is finished. */
final class ClassBuilder {
    private static final int LINES_PER_METHOD = 100;
    private static final int NARROW_CONSTANTS = 256;
    private static final Map<Type, Type> SUPERCLASSES = Map.of(
            Types.LEAF, Types.DERIVED, Types.DERIVED, Types.BASE, Types.FAILURE, Type.getType(RuntimeException.class));

    private final Choices choices;
    private final Declarations program;
    private final Type type;
    private final ClassWriter writer;
    private int methods;

    ClassBuilder(Choices choices, Declarations program, int access, Type type, Type... interfaces) {
        this.choices = choices;
        this.program = program;
        this.type = type;
        int version = program.has(Feature.SUBROUTINES) ? Opcodes.V1_5 : Opcodes.V17;
        String name = type.getInternalName();
        String[] interfaceNames =
                Arrays.stream(interfaces).map(Type::getInternalName).toArray(String[]::new);
        writer = new FrameComputingWriter(version, ClassBuilder::superclassOf);
        writer.visit(version, ACC_PUBLIC | access, name, null, superclassOf(name), interfaceNames);
        writer.visitSource(name + ".java", null);
        if (program.hasNests() && !type.equals(Types.MAIN)) {
            writer.visitNestHost(GeneratedProgram.MAIN_CLASS);
        }
        if (program.has(Feature.WIDE_FORMS)) {
            for (int filler = 0; filler < NARROW_CONSTANTS; filler++) {
                writer.newUTF8(Integer.toString(filler));
            }
        }
    }

    /** Exceptions and the class that {@code see} logs meet no other type, so the JDK's hierarchy is not needed. */
    static String superclassOf(String name) {
        return SUPERCLASSES.getOrDefault(Type.getObjectType(name), Types.OBJECT).getInternalName();
    }

    Type type() {
        return type;
    }

    boolean isInterface() {
        return Types.isInterface(type);
    }

    ClassWriter writer() {
        return writer;
    }

    Field field(String name, Type fieldType, boolean isStatic) {
        int access = ACC_PUBLIC | (isStatic ? ACC_STATIC : 0) | (choices.percent(8) ? Opcodes.ACC_VOLATILE : 0);
        writer.visitField(access, name, fieldType.getDescriptor(), null, null).visitEnd();
        Field field = new Field(type, name, fieldType, isStatic);
        program.fields().add(field);
        return field;
    }

    /** Declares a final field. A static one may get its value from the class file, before any code runs. */
    Field finalField(String name, Type fieldType, boolean isStatic, @Nullable Object initialValue) {
        int access = ACC_PUBLIC | Opcodes.ACC_FINAL | (isStatic ? ACC_STATIC : 0);
        writer.visitField(access, name, fieldType.getDescriptor(), null, initialValue)
                .visitEnd();
        Field field = new Field(type, name, fieldType, isStatic);
        program.finalFields().add(field);
        return field;
    }

    /** Starts a method, with no locals in scope yet. */
    Body open(int access, String name, Type signature) {
        MethodVisitor method = writer.visitMethod(access, name, signature.getDescriptor(), null, null);
        method.visitCode();
        Body body = new Body(choices, program, method, signature.getReturnType(), ++methods * LINES_PER_METHOD);
        body.startLine();
        return body;
    }

    /**
     * Generates a whole method and returns the cost of calling it.
     *
     * @param size about how many statements it gets
     * @param prologue generates what comes first, with the parameters in scope
     */
    int method(int access, String name, Type signature, int size, Consumer<Body> prologue) {
        Body body = open((access & Opcodes.ACC_PRIVATE) == 0 ? ACC_PUBLIC | access : access, name, signature);
        if ((access & ACC_STATIC) == 0) {
            declareThis(body);
        }
        for (Type parameter : signature.getArgumentTypes()) {
            body.declare(parameter, true);
        }
        prologue.accept(body);
        if (size > 2) {
            declareLocals(body);
        }
        body.statements.fill(size);
        body.startLine();
        body.observations.showLocals(size > 2 ? 75 : 10);
        if (body.resultType.getSort() != Type.VOID) {
            body.expressions.push(body.resultType);
        }
        body.finish();
        return body.cost() + 1;
    }

    private void declareThis(Body body) {
        if (isInterface()) {
            body.reserve(type);
        } else {
            body.declare(type.equals(Types.BASE) ? Types.BASE : Types.DERIVED, false);
        }
    }

    private void declareLocals(Body body) {
        if (program.has(Feature.WIDE_FORMS)) {
            body.skipToWideSlots();
        }
        if (choices.percent(50)) {
            body.observations.startChecksums();
        }
        for (int count = choices.between(1, program.has(Feature.MANY_VALUES) ? 20 : 3); count > 0; count--) {
            body.statements.declareLocal();
        }
    }
}
