package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * The part of the main class that is the same in every program: a log, the {@code see} methods that add a line to it,
 * and {@code main}. Floats are logged as their bits, since their decimal text differs between JDKs.
 */
final class Log {
    static final String SEE = "see";

    private static final String MAIN = GeneratedProgram.MAIN_CLASS;
    private static final String FIELD = "log";
    private static final Type BUILDER = Type.getType(StringBuilder.class);

    private Log() {}

    static String descriptorFor(Type seen) {
        return Type.getMethodDescriptor(Type.VOID_TYPE, seen);
    }

    /**
     * Declares {@code see} for some types only, as every method costs each engine some time to load.
     *
     * @param ownTypes the classes that a tool may rename, and that are therefore told apart by tests, in this order
     */
    static void declareIn(ClassVisitor main, Iterable<Type> seen, List<Type> ownTypes) {
        main.visitField(ACC_STATIC, FIELD, BUILDER.getDescriptor(), null, null).visitEnd();
        seen.forEach(type -> declareSee(main, type, ownTypes));
        Emitter code = method(main, "main", "([Ljava/lang/String;)V");
        code.getstatic("java/lang/System", "out", "Ljava/io/PrintStream;");
        code.invokestatic(MAIN, GeneratedProgram.ENTRY_METHOD, GeneratedProgram.ENTRY_DESCRIPTOR, false);
        code.invokevirtual("java/io/PrintStream", "print", descriptorFor(Types.STRING), false);
        end(code);
    }

    static void open(Emitter code) {
        code.anew(BUILDER);
        code.dup();
        code.invokespecial(BUILDER.getInternalName(), "<init>", "()V", false);
        code.putstatic(MAIN, FIELD, BUILDER.getDescriptor());
    }

    static void pushText(Emitter code) {
        code.getstatic(MAIN, FIELD, BUILDER.getDescriptor());
        code.invokevirtual(BUILDER.getInternalName(), "toString", Type.getMethodDescriptor(Types.STRING), false);
    }

    private static void declareSee(ClassVisitor main, Type type, List<Type> ownTypes) {
        Emitter code = method(main, SEE, descriptorFor(type));
        code.getstatic(MAIN, FIELD, BUILDER.getDescriptor());
        if (type.equals(Types.OBJECT)) {
            pushClass(code, ownTypes);
        } else {
            code.load(0, type);
        }
        append(code, code.toBits(type));
        code.iconst('\n');
        append(code, Type.CHAR_TYPE);
        code.pop();
        end(code);
    }

    private static void pushClass(Emitter code, List<Type> ownTypes) {
        Label end = new Label();
        for (Type type : ownTypes) {
            Label other = new Label();
            code.load(0, Types.OBJECT);
            code.instanceOf(type);
            code.ifeq(other);
            code.aconst("a " + type.getClassName());
            code.goTo(end);
            code.mark(other);
        }
        Label present = new Label();
        code.load(0, Types.OBJECT);
        code.ifnonnull(present);
        code.aconst(null);
        code.goTo(end);
        code.mark(present);
        code.load(0, Types.OBJECT);
        code.invokevirtual("java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        code.mark(end);
    }

    private static void append(Emitter code, Type type) {
        code.invokevirtual(BUILDER.getInternalName(), "append", Type.getMethodDescriptor(BUILDER, type), false);
    }

    private static Emitter method(ClassVisitor main, String name, String descriptor) {
        return new Emitter(main.visitMethod(ACC_PUBLIC | ACC_STATIC, name, descriptor, null, null), false);
    }

    private static void end(Emitter code) {
        code.areturn(Type.VOID_TYPE);
        code.visitMaxs(0, 0);
        code.visitEnd();
    }
}
