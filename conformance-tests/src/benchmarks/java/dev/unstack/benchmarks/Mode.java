package dev.unstack.benchmarks;

import dev.unstack.verifier.run.HostJvm;
import java.util.ArrayList;
import java.util.List;

/** The ways to start a program that the benchmarks set side by side. */
enum Mode {
    JAVA_XINT("`java -Xint`", true, "-Xint"),
    STACK("stack", false, "--engine", "stack", "-Xint"),
    REGISTER_O1("register -O1", false, "-Xint", "-O1"),
    REGISTER("register -O2", false, "-Xint"),
    MIXED("mixed", false),
    JAVA("`java`", true);

    private final String heading;
    private final boolean isHost;
    private final List<String> options;

    Mode(String heading, boolean isHost, String... options) {
        this.heading = heading;
        this.isHost = isHost;
        this.options = List.of(options);
    }

    String heading() {
        return heading;
    }

    /** The words that run a program in this mode, from the project's root. */
    List<String> command(String classPath, String... mainClassAndArguments) {
        List<String> words =
                new ArrayList<>(isHost ? List.of(HostJvm.current().java().toString()) : List.of("./unstack", "run"));
        words.addAll(options);
        words.addAll(List.of("-cp", classPath));
        words.addAll(List.of(mainClassAndArguments));
        return words;
    }
}
