package dev.unstack.verifier.run.files;

import dev.unstack.regvm.patch.Patches;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.nio.file.Path;
import java.util.List;

/** The parts of the JDK's file system that are not public. */
final class Internal {
    static final String DISPATCHER = "sun.nio.fs.UnixNativeDispatcher";

    private Internal() {}

    static int constant(String name) {
        try {
            return accessible(Class.forName("sun.nio.fs.UnixConstants").getDeclaredField(name))
                    .getInt(null);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    static Path pathOf(byte[] bytes) {
        return (Path) create(
                Overlay.ROOT.getClass(),
                List.of(type("sun.nio.fs.UnixFileSystem"), byte[].class),
                Overlay.ROOT.getFileSystem(),
                bytes);
    }

    static byte[] bytesOf(Path path) {
        return (byte[]) pathField(path.getClass(), path);
    }

    /** The path that the natives would use, whatever a subclass has made of {@code getPath}. */
    static String pathOf(File file) {
        return file.getClass() == File.class ? file.getPath() : (String) pathField(File.class, file);
    }

    private static Object pathField(Class<?> owner, Object holder) {
        try {
            return accessible(owner.getDeclaredField("path")).get(holder);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    /** Makes an open descriptor lead to another file, at a position. */
    static void reopen(int descriptor, Path path, long position) throws IOException {
        try {
            Class<?> dispatcher = type(DISPATCHER);
            Object other = accessible(dispatcher.getDeclaredMethod("open", path.getClass(), int.class, int.class))
                    .invoke(null, path, 0, 0);
            try (var in =
                    new FileInputStream((FileDescriptor) create(FileDescriptor.class, List.of(int.class), other))) {
                if (position > 0) {
                    long unused = in.skip(position); // seeks, also past the end
                }
                accessible(type("sun.nio.ch.InheritedChannel").getDeclaredMethod("dup2", int.class, int.class))
                        .invoke(null, other, descriptor);
            }
        } catch (InvocationTargetException e) {
            throw new IOException("cannot open " + path, e.getCause());
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static Object create(Class<?> type, List<Class<?>> parameters, Object... arguments) {
        try {
            return accessible(type.getDeclaredConstructor(parameters.toArray(new Class<?>[0])))
                    .newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static <M extends AccessibleObject & Member> M accessible(M member) {
        Patches.open(member.getDeclaringClass(), Internal.class.getModule());
        member.setAccessible(true);
        return member;
    }

    private static Class<?> type(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw unsupported(e);
        }
    }

    private static IllegalStateException unsupported(ReflectiveOperationException cause) {
        return new IllegalStateException("Unstack does not know the file system of JDK " + Runtime.version(), cause);
    }
}
