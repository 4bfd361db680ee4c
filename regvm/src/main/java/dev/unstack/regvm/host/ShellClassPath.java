package dev.unstack.regvm.host;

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
    private @Nullable Namespace namespace;

    /** Never runs: the JDK's constructors differ between versions, so an instance is made as a copy. */
    private ShellClassPath() {
        super(new URL[0], null);
    }

    static void install(URLClassLoader loader, Namespace namespace) {
        Privileged.replaceSearchPath(loader, ShellClassPath.class).namespace = namespace;
    }

    /** What {@code findClass} calls on JDK 17. Later versions lack it. */
    @SuppressWarnings("MissingOverride")
    public @Nullable Resource getResource(String name, boolean checksPermission) {
        return getResource(name);
    }

    @Override
    public @Nullable Resource getResource(String name) {
        Enumeration<Resource> found = getResources(name);
        return found.hasMoreElements() ? new Shell(found.nextElement(), name, Objects.requireNonNull(namespace)) : null;
    }

    private static final class Shell extends Resource {
        private final Resource original;
        private final String className;
        private final Namespace namespace;

        Shell(Resource original, String fileName, Namespace namespace) {
            this.original = original;
            this.className = fileName.substring(0, fileName.lastIndexOf('.'));
            this.namespace = namespace;
        }

        @Override
        public byte[] getBytes() throws IOException {
            return namespace.offer(Namespace.parse(original.getBytes(), className));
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
