package dev.unstack.regvm.host;

import dev.unstack.regvm.unsafe.Loaders;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.util.Enumeration;
import java.util.Objects;
import java.util.jar.Manifest;
import jdk.internal.loader.Resource;
import jdk.internal.loader.URLClassPath;
import org.jspecify.annotations.Nullable;

/**
 * The search path of a guest's {@link URLClassLoader}. Where the loader reads a class file in order to define it, this
 * hands it the shell. All else, from sealed packages to the traces of its exceptions, stays the JDK's own work.
 */
final class ShellClassPath extends URLClassPath {
    private @Nullable Shells shells;

    /** Never runs: the JDK's constructors differ between versions, so an instance is made as a copy. */
    private ShellClassPath() {
        super(new URL[0], null);
    }

    static void install(URLClassLoader loader, Shells shells) {
        Loaders.replaceSearchPath(loader, ShellClassPath.class).shells = shells;
    }

    /** What {@code findClass} calls on JDK 17. Later versions lack it. */
    @SuppressWarnings("MissingOverride")
    public @Nullable Resource getResource(String name, boolean checksPermission) {
        return getResource(name);
    }

    @Override
    public @Nullable Resource getResource(String name) {
        Enumeration<Resource> found = getResources(name);
        return found.hasMoreElements() ? new Shell(found.nextElement(), name, Objects.requireNonNull(shells)) : null;
    }

    private static final class Shell extends Resource {
        private final Resource original;
        private final String className;
        private final Shells shells;

        Shell(Resource original, String fileName, Shells shells) {
            this.original = original;
            this.className = fileName.substring(0, fileName.lastIndexOf('.'));
            this.shells = shells;
        }

        @Override
        public byte[] getBytes() throws IOException {
            return shells.offer(Shells.parse(original.getBytes(), className));
        }

        @Override
        public @Nullable ByteBuffer getByteBuffer() {
            return null;
        }

        @Override
        public String getName() {
            return original.getName();
        }

        @Override
        public URL getURL() {
            return original.getURL();
        }

        @Override
        public URL getCodeSourceURL() {
            return original.getCodeSourceURL();
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return original.getInputStream();
        }

        @Override
        public int getContentLength() throws IOException {
            return original.getContentLength();
        }

        @Override
        public @Nullable Manifest getManifest() throws IOException {
            return original.getManifest();
        }

        @Override
        public CodeSigner @Nullable [] getCodeSigners() {
            return original.getCodeSigners();
        }
    }
}
