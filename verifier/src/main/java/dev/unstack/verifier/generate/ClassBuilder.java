package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.unstack.verifier.bytecode.FrameComputingWriter;
import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;

/** One class of the program, which takes fields and methods until it is finished. */
final class ClassBuilder {
    private static final int LINES_PER_METHOD = 100;
    private static final int NARROW_CONSTANTS = 256;
    private static final int VERSION_OF_RELEASE_0 = 44;

    private final Choices choices;
    private final Declarations program;
    private final Type type;
    private final int access;
    private final ClassWriter file;
    private final ClassVisitor writer;
    private int methods;

    ClassBuilder(Choices choices, Declarations program, int access, Type type, Type... interfaces) {
        this.choices = choices;
        this.program = program;
        this.type = type;
        this.access = (access & ACC_SYNTHETIC) == 0 ? ACC_PUBLIC | access : access;
        int version = VERSION_OF_RELEASE_0 + program.release();
        String[] interfaceNames =
                Arrays.stream(interfaces).map(Type::getInternalName).toArray(String[]::new);
        String superclass = Names.superclassOf(type).getInternalName();
        String signature = type.equals(Types.KIND) ? "L" + superclass + "<" + type.getDescriptor() + ">;" : null;
        file = new FrameComputingWriter(version, program.names()::writtenSuperclassOf);
        writer = new ClassRemapper(file, program.names());
        writer.visit(version, this.access, type.getInternalName(), signature, superclass, interfaceNames);
        writer.visitSource(program.names().sourceFileOf(type), null);
        if (program.has(Feature.WIDE_FORMS)) {
            for (int filler = 0; filler < NARROW_CONSTANTS; filler++) {
                file.newUTF8(Integer.toString(filler));
            }
        }
    }

    /** Records how the program's classes nest, and returns the class file. */
    byte[] finish(List<ClassBuilder> all) {
        for (ClassBuilder each : all) {
            if (program.names().isNested(each.type)) {
                each.listAsInnerClassIn(writer);
            }
            if (program.hasNests() && type.equals(Types.MAIN) && each != this) {
                writer.visitNestMember(each.type.getInternalName());
            }
        }
        if (program.hasNests() && !type.equals(Types.MAIN)) {
            writer.visitNestHost(GeneratedProgram.MAIN_CLASS);
        }
        return file.toByteArray();
    }

    private void listAsInnerClassIn(ClassVisitor other) {
        String name = type.getInternalName();
        int flags = access & ~(ACC_SUPER | ACC_RECORD);
        if (type.equals(Types.SWITCH_MAP)) {
            other.visitInnerClass(name, null, null, flags | ACC_STATIC);
        } else if (type.equals(Types.INNER)) {
            other.visitInnerClass(name, Types.BASE.getInternalName(), "Inner", flags);
        } else {
            other.visitInnerClass(name, GeneratedProgram.MAIN_CLASS, name, flags | ACC_STATIC);
        }
    }

    /** The constructor that javac gives a class that declares none. */
    void defaultConstructor() {
        Body body = open(ACC_PUBLIC, "<init>", Types.NO_ARGUMENTS);
        body.callSuperConstructor();
        body.finish();
    }

    /** Adds a static method that pushes its parameters and does one thing with them. Its name ends in a number. */
    Routine forwarder(int flags, String name, Type signature, Consumer<Body> action) {
        String numbered = name + methods;
        Body body = open(flags, numbered, signature);
        for (Type parameter : signature.getArgumentTypes()) {
            body.load(body.declare(parameter, false));
        }
        action.accept(body);
        body.finish();
        return new Routine(INVOKESTATIC, type, numbered, signature, body.cost() + 1);
    }

    Type type() {
        return type;
    }

    boolean isInterface() {
        return Types.isInterface(type);
    }

    ClassVisitor writer() {
        return writer;
    }

    /** Declares a field that only code which knows of it will use. */
    void declare(int flags, Field field) {
        writer.visitField(
                        flags | (field.isStatic() ? ACC_STATIC : 0),
                        field.name(),
                        field.type().getDescriptor(),
                        null,
                        null)
                .visitEnd();
    }

    Field field(String name, Type fieldType, boolean isStatic) {
        Field field = new Field(type, name, fieldType, isStatic);
        declare(ACC_PUBLIC | (choices.percent(8) ? Opcodes.ACC_VOLATILE : 0), field);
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
        Body body = new Body(choices, program, this, method, signature.getReturnType(), ++methods * LINES_PER_METHOD);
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
        boolean isInitialiser = name.equals("<clinit>");
        Body body = open(
                isInitialiser || (access & Opcodes.ACC_PRIVATE) != 0 ? access : ACC_PUBLIC | access, name, signature);
        if (isInitialiser && program.isLikeJavac()) {
            // Java has no return statement there.
            body.forbidReturn();
        }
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
        if (isInterface() || type.equals(Types.INNER)) {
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
            body.observations.startChecksums(program.numericTypes().distinct().select(Types::isIntegral));
        }
        for (int count = choices.between(1, program.has(Feature.MANY_VALUES) ? 20 : 3); count > 0; count--) {
            body.statements.declareLocal();
        }
    }
}
