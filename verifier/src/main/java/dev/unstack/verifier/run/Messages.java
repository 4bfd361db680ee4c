package dev.unstack.verifier.run;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassCatalog;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JSON in which a command talks to its child processes. A pass travels by its name. */
final class Messages {
    private final List<Path> plugins;
    private final Gson gson;
    private @Nullable PassCatalog catalog;

    /** What travels of a pipeline. The passes are null if they are those of the level. */
    private record Pipeline(Level level, @Nullable List<String> passes, boolean checks, boolean pluginAllocates) {}

    private record Compiler(boolean optimises, int threshold) {}

    Messages(List<Path> plugins) {
        this.plugins = List.copyOf(plugins);
        GsonBuilder builder = new GsonBuilder();
        send(builder, Path.class, String.class, Path::toString, Path::of);
        send(builder, Duration.class, Long.class, Duration::toNanos, Duration::ofNanos);
        send(builder, byte[].class, String.class, Base64.getEncoder()::encodeToString, Base64.getDecoder()::decode);
        send(builder, Machine.class, String.class, Machine::name, Machine::named);
        send(builder, TranslationOptions.class, Pipeline.class, Messages::pipelineOf, this::optionsOf);
        send(
                builder,
                JitOptions.class,
                Compiler.class,
                options -> new Compiler(options.optimises(), options.threshold()),
                sent -> new JitOptions(sent.optimises(), sent.threshold(), null, null, null));
        gson = builder.create();
    }

    static Messages withPluginPath(String path) {
        return new Messages(path.isEmpty() ? List.of() : ClassPath.expand(path));
    }

    String pluginPath() {
        return plugins.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    /** One line. */
    String toJson(Object message) {
        return gson.toJson(message);
    }

    <T> T fromJson(String json, Class<T> type) {
        return gson.fromJson(json, type);
    }

    private static Pipeline pipelineOf(TranslationOptions options) {
        OwnEngine engine = OwnEngine.register(options);
        return new Pipeline(
                options.level(),
                engine.hasStandardPasses() ? null : engine.passNames(),
                options.checksEachPass(),
                options.allocator() != null);
    }

    private synchronized TranslationOptions optionsOf(Pipeline sent) {
        TranslationOptions options = TranslationOptions.at(sent.level()).withChecks(sent.checks());
        if (sent.passes() == null && !sent.pluginAllocates()) {
            return options;
        } else if (catalog == null) {
            catalog = TranslationSettings.catalogOf(plugins);
        }
        if (sent.pluginAllocates()) {
            options = options.withAllocator(Objects.requireNonNull(catalog.allocator()));
        }
        return sent.passes() == null ? options : options.withPasses(catalog.select(sent.passes()));
    }

    /** Has a type travel in another form. */
    private static <T, F> void send(
            GsonBuilder builder, Class<T> type, Class<F> form, Function<T, F> toForm, Function<F, T> fromForm) {
        class Adapter implements JsonSerializer<T>, JsonDeserializer<T> {
            @Override
            public JsonElement serialize(T value, java.lang.reflect.Type unused, JsonSerializationContext context) {
                return context.serialize(toForm.apply(value));
            }

            @Override
            public T deserialize(JsonElement json, java.lang.reflect.Type unused, JsonDeserializationContext context) {
                return fromForm.apply(context.deserialize(json, form));
            }
        }
        builder.registerTypeHierarchyAdapter(type, new Adapter());
    }
}
