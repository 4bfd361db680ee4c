package dev.unstack.verifier.run;

import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassCatalog;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as a command line names it. Unlike {@link TranslationOptions}, it can be handed to another process.
 *
 * @param passes the names of the passes, or null for those of the level followed by those of the plug-ins
 * @param plugins jars or folders that provide passes
 */
public record TranslationSettings(Level level, @Nullable List<String> passes, List<Path> plugins) {
    public TranslationSettings {
        passes = passes == null ? null : List.copyOf(passes);
        plugins = List.copyOf(plugins);
    }

    public static TranslationSettings at(Level level) {
        return new TranslationSettings(level, null, List.of());
    }

    /**
     * Loads the plug-ins and looks up the passes. A plug-in's passes are not trusted, so the IR is then checked.
     *
     * @throws BadInputException if a plug-in does not load, or a pass is unknown
     */
    public TranslationOptions toOptions() {
        TranslationOptions options = TranslationOptions.at(level);
        if (passes == null && plugins.isEmpty()) {
            return options;
        }
        PassCatalog catalog = catalogOf(plugins);
        List<Pass> pipeline = new ArrayList<>(passes == null ? options.passes() : catalog.select(passes));
        if (passes == null) {
            pipeline.addAll(catalog.plugins());
        }
        Allocator allocator = catalog.allocator();
        options = allocator == null ? options : options.withAllocator(allocator);
        return options.withPasses(pipeline).withChecks(!plugins.isEmpty());
    }

    static PassCatalog catalogOf(List<Path> plugins) {
        if (plugins.isEmpty()) {
            return PassCatalog.standard();
        }
        URL[] urls = new URL[plugins.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = locate(plugins.get(i));
        }
        // The loader stays open: a pass may load a class of its own at any time.
        PassCatalog catalog = PassCatalog.withPlugins(new URLClassLoader(urls, Pass.class.getClassLoader()));
        if (catalog.plugins().isEmpty() && catalog.allocator() == null) {
            throw new BadInputException(plugins.get(0) + ": provides no pass; a plug-in is a jar that lists its passes"
                    + " in META-INF/services/" + Pass.class.getName());
        }
        return catalog;
    }

    private static URL locate(Path plugin) {
        if (!Files.exists(plugin)) {
            throw new BadInputException(plugin + ": no such plug-in");
        }
        try {
            return plugin.toUri().toURL();
        } catch (IOException e) {
            throw new BadInputException(plugin + ": cannot be read: " + e.getMessage(), e);
        }
    }

    /** What figures are printed with: the level, and what was changed about it. */
    public String label() {
        if (passes != null) {
            return passes.isEmpty() && level == Level.O0 ? level.flag() : String.join("+", prepend("-O1", passes));
        }
        return plugins.isEmpty() ? level.flag() : level.flag() + "+plug-ins";
    }

    /** The words that ask for these settings on a command line. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(List.of(level.flag()));
        for (Path plugin : plugins) {
            words.addAll(List.of("--plugin", plugin.toAbsolutePath().toString()));
        }
        if (passes != null) {
            words.add("--passes=" + String.join(",", passes));
        }
        return words;
    }

    private static List<String> prepend(String first, List<String> rest) {
        List<String> all = new ArrayList<>(List.of(first));
        all.addAll(rest);
        return all;
    }
}
