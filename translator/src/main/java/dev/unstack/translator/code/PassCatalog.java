package dev.unstack.translator.code;

import dev.unstack.translator.allocate.Allocator;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.SsaRoundTrip;
import dev.unstack.translator.pass.StandardPasses;
import dev.unstack.translator.ssa.SsaConstructor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * The passes that can be asked for by name: the standard ones, and those of plug-ins. A plug-in may also bring an
 * {@link Allocator}, and an {@link SsaConstructor}, which becomes the pass {@code ssa-construction}.
 */
public final class PassCatalog {
    private final Map<String, Pass> byName = new LinkedHashMap<>();
    private final List<Pass> plugins;

    private final @Nullable Allocator allocator;

    private PassCatalog(List<Pass> plugins, @Nullable Allocator allocator) {
        this.allocator = allocator;
        this.plugins = List.copyOf(plugins);
        for (Pass pass : StandardPasses.all()) {
            byName.put(pass.name(), pass);
        }
        for (Pass pass : plugins) {
            Pass other = byName.put(pass.name(), pass);
            if (other != null) {
                throw new BadInputException("two passes are named '" + pass.name() + "': "
                        + other.getClass().getName() + " and " + pass.getClass().getName());
            }
        }
    }

    /** {@return a catalog of the standard passes alone} */
    public static PassCatalog standard() {
        return new PassCatalog(List.of(), null);
    }

    /**
     * {@return a catalog of the standard passes and of every provider of {@link Pass} that a loader can see}
     *
     * @throws BadInputException if a provider cannot be loaded, or takes a name that is in use
     */
    public static PassCatalog withPlugins(ClassLoader loader) {
        List<Pass> plugins = new ArrayList<>();
        try {
            for (Pass pass : ServiceLoader.load(Pass.class, loader)) {
                plugins.add(pass);
            }
            for (SsaConstructor constructor : ServiceLoader.load(SsaConstructor.class, loader)) {
                plugins.add(new SsaRoundTrip(constructor));
            }
            return new PassCatalog(
                    plugins,
                    ServiceLoader.load(Allocator.class, loader).findFirst().orElse(null));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException("cannot load a plug-in: " + e.getMessage(), e);
        }
    }

    /** {@return the passes that came from plug-ins} */
    public List<Pass> plugins() {
        return plugins;
    }

    /** {@return the first allocator that a plug-in provides, or null} */
    public @Nullable Allocator allocator() {
        return allocator;
    }

    /** {@return the names of all the passes} */
    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    /**
     * {@return the passes of these names, in this order}
     *
     * @throws BadInputException if a name is unknown
     */
    public List<Pass> select(List<String> names) {
        List<Pass> passes = new ArrayList<>();
        for (String name : names) {
            Pass pass = byName.get(name);
            if (pass == null) {
                throw new BadInputException(
                        "there is no pass named '" + name + "'; the passes are " + String.join(", ", names()));
            }
            passes.add(pass);
        }
        return passes;
    }
}
