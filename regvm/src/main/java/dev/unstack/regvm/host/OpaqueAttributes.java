package dev.unstack.regvm.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.unstack.translator.classfile.ConstantPool;
import java.util.Set;
import org.objectweb.asm.ClassReader;

/**
 * Gets malformed attributes through ASM. The JVM reads annotations only when reflection asks, and ignores an attribute
 * that is out of place or newer than its class (JVMS 4.7, 4.8), so such a class is a valid one. ASM copies an attribute
 * that it does not know, so these go under another name for the journey.
 */
final class OpaqueAttributes {
    private static final Set<String> NAMES = Set.of(
            "RuntimeVisibleAnnotations",
            "RuntimeInvisibleAnnotations",
            "RuntimeVisibleParameterAnnotations",
            "RuntimeInvisibleParameterAnnotations",
            "RuntimeVisibleTypeAnnotations",
            "RuntimeInvisibleTypeAnnotations",
            "AnnotationDefault",
            "MethodParameters",
            "ConstantValue",
            "SourceDebugExtension",
            "NestHost",
            "NestMembers",
            "PermittedSubclasses",
            "Record",
            "Module",
            "ModulePackages",
            "ModuleMainClass");

    private static final int POOL_START = 10;

    private final byte[] original;
    private final ClassReader in;

    OpaqueAttributes(byte[] original) {
        this.original = original;
        this.in = new ClassReader(original);
    }

    /** A reader of the class with those names changed. */
    ClassReader reader() {
        byte[] disguised = original.clone();
        for (int index = 1; index < in.getItemCount(); index++) {
            int entry = in.getItem(index);
            if (entry > 0
                    && in.readByte(entry - 1) == ConstantPool.UTF8
                    && NAMES.contains(new String(original, entry + 2, in.readUnsignedShort(entry), ISO_8859_1))) {
                disguised[entry + 2] = '_';
            }
        }
        return new ClassReader(disguised);
    }

    /** Puts the names back into a class that has kept the reader's constant pool. */
    byte[] revealIn(byte[] copy) {
        System.arraycopy(original, POOL_START, copy, POOL_START, in.header - POOL_START);
        return copy;
    }
}
