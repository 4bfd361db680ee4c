package dev.unstack.translator.classfile;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import java.util.jar.Attributes.Name;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A jar. A multi-release jar shows the classes that are meant for the running JDK. */
final class JarFileEntry extends ClassPathEntry {
    private final JarFile jar;
    private final @Nullable Manifest manifest;

    private JarFileEntry(Path path, JarFile jar, @Nullable Manifest manifest) {
        super(path);
        this.jar = jar;
        this.manifest = manifest;
    }

    static JarFileEntry openJar(Path path) throws IOException {
        var jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, JarFile.runtimeVersion());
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

    /** The manifest's Class-Path: URLs relative to the jar, of which only files count. */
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

    private @Nullable Path resolve(String reference) {
        try {
            URI uri = location().toURI().resolve(reference);
            return "file".equals(uri.getScheme()) ? new File(uri).toPath() : null;
        } catch (URISyntaxException | IllegalArgumentException e) {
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
