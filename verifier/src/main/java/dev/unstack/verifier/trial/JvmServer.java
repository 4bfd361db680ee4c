package dev.unstack.verifier.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.trial.Result.Ending;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The far end of a {@link RemoteJvm}. It reads programs from standard input and answers each with a line on standard
 * error, which is marked so that it can be told from the JVM's own warnings.
 */
public final class JvmServer {
    private static final String MARK = "unstack-result ";

    private JvmServer() {}

    public static void main(String[] arguments) throws IOException {
        DataInputStream in = new DataInputStream(System.in);
        try {
            while (true) {
                System.err.println(reply(new LocalJvm().run(readRequest(in), Budget.UNLIMITED)));
            }
        } catch (EOFException clientHasGone) {
            System.exit(0);
        }
    }

    static void writeRequest(DataOutputStream out, MethodId method, ClassFiles classes) throws IOException {
        out.writeUTF(method.owner());
        out.writeUTF(method.name());
        out.writeUTF(method.descriptor());
        out.writeInt(classes.names().size());
        for (String name : classes.names()) {
            out.writeUTF(name);
            out.writeInt(classes.get(name).length);
            out.write(classes.get(name));
        }
        out.flush();
    }

    private static Subject readRequest(DataInputStream in) throws IOException {
        MethodId method = new MethodId(in.readUTF(), in.readUTF(), in.readUTF());
        Map<String, byte[]> classes = new HashMap<>();
        for (int count = in.readInt(); count > 0; count--) {
            classes.put(in.readUTF(), in.readNBytes(in.readInt()));
        }
        return Subject.of(new ClassFiles(classes), new Entry.Call(method, List.of()));
    }

    private static String reply(Result result) {
        return Stream.of(result.ending().name(), result.detail(), result.output(), result.errors())
                .map(part -> Base64.getEncoder().encodeToString(part.getBytes(UTF_8)))
                .collect(Collectors.joining(" ", MARK, ""));
    }

    /** Returns null for a line that is not a reply. */
    static @Nullable Result parseReply(String line) {
        int start = line.indexOf(MARK);
        if (start < 0) {
            return null;
        }
        List<String> parts = Stream.of(line.substring(start + MARK.length()).split(" ", -1))
                .map(part -> new String(Base64.getDecoder().decode(part), UTF_8))
                .toList();
        return new Result(Ending.valueOf(parts.get(0)), parts.get(1), parts.get(2), parts.get(3));
    }
}
