package dev.unstack.translator.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.jar.Attributes.Name;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar. Its signatures are checked, and a multi-release jar shows the classes that are meant for the running JDK. */
final class JarFileEntry extends ClassPathEntry {
    private final JarFile jar;
    private final @Nullable Manifest manifest;

    private JarFileEntry(Path path, JarFile jar, @Nullable Manifest manifest) {
        super(path);
        this.jar = jar;
        this.manifest = manifest;
    }

    static JarFileEntry openJar(Path path) throws IOException {
        var jar = new JarFile(path.toFile(), true, ZipFile.OPEN_READ, JarFile.runtimeVersion());
        try {
            return new JarFileEntry(path, jar, jar.getManifest());
        } catch (IOException e) {
            jar.close();
            throw e;
        }
    }

    @Override
    @Nullable
    InputStream openFile(String fileName) throws IOException {
        ZipEntry entry = jar.getEntry(fileName);
        return entry == null || entry.isDirectory() ? null : jar.getInputStream(entry);
    }

    @Override
    List<String> fileNames() {
        return jar.versionedStream().map(ZipEntry::getName).toList();
    }

    @Override
    String describe(String fileName) {
        return path() + "!/" + fileName;
    }

    @Override
    @Nullable
    Manifest manifest() {
        return manifest;
    }

    @Override
    CodeSigner @Nullable [] signersOf(String fileName) {
        return jar.getJarEntry(fileName).getCodeSigners();
    }

    /** The manifest's Class-Path: URLs relative to the jar, of which only files count. A folder ends in a slash. */
    @Override
    List<Path> dependencies() {
        String text = manifest == null ? null : manifest.getMainAttributes().getValue(Name.CLASS_PATH);
        List<Path> paths = new ArrayList<>();
        var words = new StringTokenizer(text == null ? "" : text);
        while (words.hasMoreTokens()) {
            Path path = resolve(words.nextToken());
            if (path != null) {
                paths.add(path);
            }
        }
        return paths;
    }

    @SuppressWarnings("deprecation") // a URI, unlike a URL, refuses brackets and takes file:a.jar for absolute
    private @Nullable Path resolve(String reference) {
        try {
            var url = new URL(location(), reference);
            var file = new File(URLDecoder.decode(url.getFile().replace("+", "%2B"), UTF_8));
            boolean isAsNamed = url.getFile().endsWith("/") == file.isDirectory();
            return url.getProtocol().equals("file") && isAsNamed ? file.toPath() : null;
        } catch (MalformedURLException | IllegalArgumentException e) {
            return null; // As on java, a reference that is no URL names nothing.
        }
    }

    @Override
    void close() {
        try {
            jar.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
