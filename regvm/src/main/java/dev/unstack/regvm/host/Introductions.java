package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ConstantPool;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Makes classes known to a guest's loader without its code being asked. The JVM asks a loader for every class that
 * code in it names, and our generated code names some that the guest's does not.
 */
public final class Introductions {
    private static final String OUR_CLASSES = "java.lang.Unstack";

    /** The class of the JDK that this thread is introducing. */
    private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    private Introductions() {}

    /** The answer to a call of {@code loadClass(String)} that the loader is not to see, or else null. */
    static @Nullable Class<?> answer(@Nullable String name) {
        boolean isUnseen = name != null && (name.startsWith(OUR_CLASSES) || name.equals(CURRENT.get()));
        return name != null && isUnseen ? Loaders.loadedBy(null, name) : null;
    }

    /** Introduces the core classes that some generated code names, before it is defined beside a guest class. */
    public static void forCodeBeside(GuestClass guest, byte[] generated) {
        ClassLoader loader = guest.type().getClassLoader();
        if (loader instanceof ApplicationLoader) {
            return;
        }
        var in = new ClassReader(generated);
        char[] buffer = new char[in.getMaxStringLength()];
        for (int index = 1; index < in.getItemCount(); index++) {
            int entry = in.getItem(index);
            String name = entry > 0 && in.readByte(entry - 1) == ConstantPool.CLASS ? in.readUTF8(entry, buffer) : "";
            String binaryName = name.replace('/', '.');
            if (name.startsWith("java/")
                    && Loaders.alreadyLoadedBy(loader, binaryName) == null
                    && Loaders.loadedBy(null, name) != null) {
                guest.namespace().oweRequestFor(name);
                CURRENT.set(binaryName);
                try {
                    Loaders.loadedBy(loader, name);
                } finally {
                    CURRENT.remove();
                }
            }
        }
    }
}
