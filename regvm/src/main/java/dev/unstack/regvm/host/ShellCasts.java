package dev.unstack.regvm.host;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Access;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.JdkClasses;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Casts for the shells of one class loader. A guest may pass on a value whose class it has no right to name, as a
 * bridge method does when it overrides one of a package-private class. Its shell then has the cast made by a small
 * public class in that package.
 */
final class ShellCasts {
    private static final String CAST = "cast";
    private static final Type OBJECT = Type.getObjectType(Descriptors.OBJECT);

    /** The casts to core classes. They are in the bootstrap loader, and belong to no VM. */
    private static final Set<String> DEFINED_FOR_ALL = new HashSet<>();

    private final Namespace namespace;
    private final ClassLoader loader;
    private final Set<String> defined = new HashSet<>();

    /** For classes that are yet to be loaded, whether they are not public. */
    private final Map<String, Boolean> unloaded = new ConcurrentHashMap<>();

    ShellCasts(Namespace namespace, ClassLoader loader) {
        this.namespace = namespace;
        this.loader = loader;
    }

    /** Emits, into the shell of a class, a cast of the erased value on the stack. */
    void emit(MethodVisitor code, ClassFile from, Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (element.getSort() == Type.OBJECT && isOutOfReach(element.getInternalName(), from)) {
            String caster = element.getInternalName() + "$$Cast" + (type == element ? 0 : type.getDimensions());
            emitThrough(code, caster, type, loader, defined);
        } else {
            emitWithinReach(code, type);
        }
    }

    /** The same for a type that the shell may name. To name it is to ask the loader, so a core class is not named. */
    void emitWithinReach(MethodVisitor code, Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (!(loader instanceof ApplicationLoader) && !type.equals(OBJECT) && isCore(element)) {
            String caster = Classes.nameInJavaLang("Cast") + "$"
                    + element.getClassName().replace('.', '$') + "$" + (type == element ? 0 : type.getDimensions());
            emitThrough(code, caster, type, null, DEFINED_FOR_ALL);
        } else {
            Descriptors.castFromErased(code, type);
        }
    }

    private static boolean isCore(Type type) {
        Class<?> found = type.getSort() == Type.OBJECT && type.getInternalName().startsWith("java/")
                ? Loaders.loadedBy(null, type.getInternalName())
                : null;
        return found != null && found.getModule() == Object.class.getModule() && Access.isOpenToAll(found);
    }

    private boolean isOutOfReach(String name, ClassFile from) {
        if (ClassFile.packageOf(name).equals(ClassFile.packageOf(from.name())) || JdkClasses.ownsPackageOf(name)) {
            return false;
        }
        ClassFile named = namespace.find(name);
        if (named != null) {
            return !named.isPublic();
        }
        return loader instanceof ApplicationLoader application
                && unloaded.computeIfAbsent(name, application::keepsToItsPackage);
    }

    private static void emitThrough(
            MethodVisitor code, String caster, Type type, @Nullable ClassLoader home, Set<String> definedThere) {
        String descriptor = "(Ljava/lang/Object;)" + type.getDescriptor();
        synchronized (definedThere) {
            if (definedThere.add(caster)) {
                // The attachment tells it from a class that has escaped to the host.
                Classes.attach(Classes.define(home, caster, casterOf(caster, descriptor, type), null), CAST);
            }
        }
        code.visitMethodInsn(INVOKESTATIC, caster, CAST, descriptor, false);
    }

    private static byte[] casterOf(String name, String descriptor, Type type) {
        var out = new ClassWriter(0);
        out.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SYNTHETIC, name, null, Descriptors.OBJECT, null);
        MethodVisitor code = out.visitMethod(ACC_PUBLIC | ACC_STATIC, CAST, descriptor, null, null);
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(CHECKCAST, type.getInternalName());
        code.visitInsn(ARETURN);
        code.visitMaxs(1, 1);
        return out.toByteArray();
    }
}
