package dev.unstack.verifier.cli;

import dev.unstack.regvm.execute.OwnProcess;
import dev.unstack.regvm.execute.StartUp;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** The entry point of the runnable jar. */
public final class Main {
    /** About as long as HotSpot takes to optimise the dispatch loop, on a core that is free. */
    private static final int STEADY_MILLIS = 1_500;

    private Main() {}

    public static void main(String[] arguments) {
        if (arguments.length > 0 && arguments[0].equals(RunCommand.NAME)) {
            StartUp.begin(STEADY_MILLIS);
        }
        OwnProcess.leave(
                Commands.execute(Arrays.asList(arguments), new Streams(System.in, System.out, System.err, true)));
    }

    /** Runs a command inside this JVM, on the given streams, and returns its exit status. */
    public static int execute(List<String> arguments, InputStream in, PrintStream out, PrintStream err) {
        return Commands.execute(arguments, new Streams(in, out, err, false));
    }
}
