package dev.unstack.verifier.compare;

import dev.unstack.verifier.measure.Measurement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The main class of a child process, in which one of our engines runs the program. */
final class EngineProcess {
    private EngineProcess() {}

    public static void main(String[] arguments) throws IOException {
        Messages.write(
                Path.of(arguments[1]),
                new EngineReport(Measurement.NONE, List.of(), null, null, "is not part of this build"));
    }
}
