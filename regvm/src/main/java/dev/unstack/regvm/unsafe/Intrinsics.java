package dev.unstack.regvm.unsafe;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A class of one-line methods for what bytecode cannot say, such as a write to a private final field of another class.
 * It is generated into {@code java.lang}, where every loader finds it. HotSpot inlines each
 * method, and makes an ordinary load or store of an access at a constant offset.
 */
public final class Intrinsics {
    private static final String NAME = Classes.nameInJavaLang("Intrinsics");
    private static final String UNSAFE = "jdk/internal/misc/Unsafe";
    private static final String UNSAFE_TYPE = "L" + UNSAFE + ";";
    private static final String OBJECT = "Ljava/lang/Object;";

    /** The names that {@code Unsafe} has for the kinds of field, in the order of {@link #KINDS}. */
    private static final List<String> KIND_NAMES =
            List.of("Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "Reference");

    private static final String KINDS = "ZBCSIJFDL";

    private static final Class<?> GENERATED = Classes.define(null, NAME, generate(), null);

    /**
     * A superclass that makes HotSpot trust a class as it trusts those it writes for reflection, or null on a JDK that
     * has none. Such a class can use private fields with plain instructions, which warm up sooner.
     */
    public static final @Nullable String TRUSTED_BASE = defineTrustedBase();

    /** One of the methods. */
    public record Intrinsic(String name, String descriptor) {
        public void call(MethodVisitor code) {
            code.visitMethodInsn(INVOKESTATIC, NAME, name, descriptor, false);
        }

        public MethodHandle handle() {
            try {
                return Handles.trustedLookup()
                        .findStatic(GENERATED, name, MethodType.fromMethodDescriptorString(descriptor, null));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(name, e);
            }
        }
    }

    private Intrinsics() {}

    /** Takes the holder, which it checks for null, and the offset. */
    public static Intrinsic getter(char kind, boolean isVolatile) {
        return new Intrinsic("get" + suffix(kind, isVolatile), "(" + OBJECT + "J)" + erased(kind));
    }

    /** Takes the holder, which it checks for null, the value and the offset. */
    public static Intrinsic setter(char kind, boolean isVolatile) {
        return new Intrinsic("put" + suffix(kind, isVolatile), "(" + OBJECT + erased(kind) + "J)V");
    }

    public static Intrinsic allocate() {
        return new Intrinsic("allocateInstance", "(Ljava/lang/Class;)" + OBJECT);
    }

    /** For an array that may be of bytes or of booleans. */
    public static Intrinsic byteAccess(boolean stores) {
        return stores ? new Intrinsic("bastore", "(" + OBJECT + "II)V") : new Intrinsic("baload", "(" + OBJECT + "I)I");
    }

    /** For an array of any type. */
    public static Intrinsic arrayLength() {
        return new Intrinsic("getLength", "(" + OBJECT + ")I");
    }

    /** Has HotSpot inline a method whatever its size. That works only in a class of the bootstrap loader. */
    public static void forceInlining(MethodVisitor method) {
        method.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
    }

    /** Throws if the reference on the stack is null, and pops it. */
    public static void checkNotNull(MethodVisitor code) {
        code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
        code.visitInsn(POP);
    }

    /** Narrows the int on the stack as a store or a return of this type does. */
    public static void narrow(MethodVisitor code, char kind) {
        if (kind == 'Z') {
            code.visitInsn(ICONST_1);
            code.visitInsn(IAND);
        } else if (kind == 'B' || kind == 'C' || kind == 'S') {
            code.visitInsn(kind == 'B' ? I2B : kind == 'C' ? I2C : I2S);
        }
    }

    private static String suffix(char kind, boolean isVolatile) {
        return KIND_NAMES.get(KINDS.indexOf(kind)) + (isVolatile ? "Volatile" : "");
    }

    private static Type erased(char kind) {
        return "ZBCS".indexOf(kind) >= 0 ? Type.INT_TYPE : typeOf(kind);
    }

    private static Type typeOf(char kind) {
        return Type.getType(kind == 'L' ? OBJECT : String.valueOf(kind));
    }

    private static byte[] generate() {
        var out = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, NAME, null, "java/lang/Object", null);
        out.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "UNSAFE", UNSAFE_TYPE, null, null);
        MethodVisitor code = out.visitMethod(ACC_STATIC, MethodInfo.CLASS_INITIALISER, "()V", null, null);
        code.visitMethodInsn(INVOKESTATIC, UNSAFE, "getUnsafe", "()" + UNSAFE_TYPE, false);
        code.visitFieldInsn(PUTSTATIC, NAME, "UNSAFE", UNSAFE_TYPE);
        end(code, RETURN);
        for (int i = 0; i < KINDS.length(); i++) {
            char kind = KINDS.charAt(i);
            for (boolean isVolatile : new boolean[] {false, true}) {
                writeGetter(out, getter(kind, isVolatile), typeOf(kind));
                writeSetter(out, setter(kind, isVolatile), kind);
            }
        }
        code = beginOnUnsafe(out, allocate());
        code.visitMethodInsn(INVOKEVIRTUAL, UNSAFE, allocate().name, allocate().descriptor, false);
        end(code, ARETURN);
        code = begin(out, arrayLength());
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKESTATIC, "java/lang/reflect/Array", "getLength", arrayLength().descriptor, false);
        end(code, IRETURN);
        writeByteAccess(out, false);
        writeByteAccess(out, true);
        return out.toByteArray();
    }

    private static void writeGetter(ClassWriter out, Intrinsic getter, Type type) {
        MethodVisitor code = beginOnUnsafe(out, getter);
        code.visitVarInsn(LLOAD, 1);
        code.visitMethodInsn(INVOKEVIRTUAL, UNSAFE, getter.name, "(" + OBJECT + "J)" + type, false);
        end(code, type.getOpcode(IRETURN));
    }

    private static void writeSetter(ClassWriter out, Intrinsic setter, char kind) {
        Type type = typeOf(kind);
        MethodVisitor code = beginOnUnsafe(out, setter);
        code.visitVarInsn(LLOAD, 1 + type.getSize());
        code.visitVarInsn(type.getOpcode(ILOAD), 1);
        narrow(code, kind);
        code.visitMethodInsn(INVOKEVIRTUAL, UNSAFE, setter.name, "(" + OBJECT + "J" + type + ")V", false);
        end(code, RETURN);
    }

    private static void writeByteAccess(ClassWriter out, boolean stores) {
        MethodVisitor code = begin(out, byteAccess(stores));
        var ofBytes = new Label();
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(INSTANCEOF, "[B");
        code.visitJumpInsn(IFNE, ofBytes);
        writeElementAccess(code, "[Z", stores);
        code.visitLabel(ofBytes);
        writeElementAccess(code, "[B", stores);
        code.visitMaxs(0, 0);
    }

    private static void writeElementAccess(MethodVisitor code, String array, boolean stores) {
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(CHECKCAST, array);
        code.visitVarInsn(ILOAD, 1);
        if (stores) {
            code.visitVarInsn(ILOAD, 2);
        }
        code.visitInsn(stores ? BASTORE : BALOAD);
        code.visitInsn(stores ? RETURN : IRETURN);
    }

    private static MethodVisitor begin(ClassWriter out, Intrinsic method) {
        MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, method.name, method.descriptor, null, null);
        forceInlining(code);
        code.visitVarInsn(ALOAD, 0);
        checkNotNull(code);
        return code;
    }

    private static MethodVisitor beginOnUnsafe(ClassWriter out, Intrinsic method) {
        MethodVisitor code = begin(out, method);
        code.visitFieldInsn(GETSTATIC, NAME, "UNSAFE", UNSAFE_TYPE);
        code.visitVarInsn(ALOAD, 0);
        return code;
    }

    private static void end(MethodVisitor code, int returnOpcode) {
        code.visitInsn(returnOpcode);
        code.visitMaxs(0, 0);
    }

    private static @Nullable String defineTrustedBase() {
        String magic = "jdk/internal/reflect/MagicAccessorImpl";
        if (Loaders.loadedBy(null, magic) == null) {
            return null;
        }
        String name = Classes.nameInJavaLang("Trusted");
        var out = new ClassWriter(0);
        out.visit(V17, ACC_PUBLIC | ACC_ABSTRACT | ACC_SYNTHETIC, name, null, magic, null);
        Classes.define(null, name, out.toByteArray(), null);
        return name;
    }
}
