package dev.unstack.verifier.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The real JVM to compare with: its {@code java} executable, and options for it alone. */
public record HostJvm(Path java, List<String> options) {
    public HostJvm {
        options = List.copyOf(options);
    }

    /** The JVM that runs this code. */
    public static HostJvm current() {
        return new HostJvm(Path.of(System.getProperty("java.home"), "bin", "java"), List.of());
    }

    /** The words that start a program on this JVM. */
    public List<String> command(Program program) {
        List<String> command = new ArrayList<>();
        command.add(java.toString());
        command.addAll(options);
        command.addAll(program.javaWords());
        return command;
    }
}
