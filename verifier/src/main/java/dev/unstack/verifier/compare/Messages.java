package dev.unstack.verifier.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** The files through which a comparison talks to its child processes, whose streams belong to the program. */
final class Messages {
    private static final Gson GSON = new GsonBuilder()
            .registerTypeHierarchyAdapter(Path.class, new PathAdapter().nullSafe())
            .create();

    private Messages() {}

    /** The file appears whole or not at all, even if its writer is killed. */
    static void write(Path file, Record message) throws IOException {
        Path part = file.resolveSibling(file.getFileName() + ".part");
        Files.write(part, GSON.toJson(message).getBytes(UTF_8));
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static <T extends Record> T read(Path file, Class<T> type) throws IOException {
        return GSON.fromJson(Files.readString(file), type);
    }

    private static final class PathAdapter extends TypeAdapter<Path> {
        @Override
        public void write(JsonWriter out, Path path) throws IOException {
            out.value(path.toString());
        }

        @Override
        public Path read(JsonReader in) throws IOException {
            return Path.of(in.nextString());
        }
    }
}
